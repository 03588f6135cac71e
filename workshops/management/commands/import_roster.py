import csv
import io
import math
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from accounts import mail
from workshops.invitations import mail_invitations, unused_invitations
from workshops.joining import workshop_with_code
from workshops.models import Membership, Workshop
from workshops.refusals import Refused
from workshops.rosters.importing import import_people
from workshops.rosters.reading import MAX_BYTES, read_file
from workshops.rosters.roster import (
    NO_NAMES,
    Choices,
    Entry,
    Person,
    Question,
    Roster,
    RosterError,
    each_once,
)

HOW_TO_ANSWER = {
    "sheet": "Choose one with --sheet.",
    "address": "Say which holds the people’s own with --email-column.",
    "name": "Choose with --name-column, or --first-name-column and --last-name-column, or give --no-names.",
    "encoding": "Another can be given with --encoding, such as mac_roman, cp850 or cp1250.",
}


class Command(BaseCommand):
    help = "Invite the people in a CSV, TSV, XLSX or text file to a workshop. One wrong line stops it all."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--workshop", metavar="CODE", help="the workshop's join code")
        parser.add_argument(
            "--dry-run", action="store_true", help="print the people as CSV, and save nothing"
        )
        parser.add_argument("--encoding", default="", help="of a file that is not Unicode, such as cp1250")
        parser.add_argument("--sheet", default="", help="the name of a workbook's sheet")
        columns = parser.add_argument_group("columns", "Give a heading, or a number counting from 1.")
        columns.add_argument("--email-column", metavar="COLUMN", default="")
        columns.add_argument("--name-column", "--first-name-column", metavar="COLUMN", default="")
        columns.add_argument("--last-name-column", metavar="COLUMN", default="")
        columns.add_argument("--no-names", action="store_true", help="people give theirs on joining")
        rows = parser.add_argument_group("rows", "Give a line's number or an address, as often as needed.")
        rows.add_argument("--skip", metavar="ROW", action="append", default=[], help="leave it out")
        rows.add_argument("--keep", metavar="ROW", action="append", default=[], help="take a skipped row")

    def handle(self, *args: Any, file: Path, workshop: str | None, dry_run: bool, **options: Any) -> None:
        if not dry_run and not workshop:
            raise CommandError("Give --workshop CODE, or --dry-run to see who would be imported.")
        if options["last_name_column"] and not options["name_column"]:
            raise CommandError("--last-name-column needs --first-name-column too.")
        choices = Choices(
            encoding=options["encoding"],
            sheet=options["sheet"],
            address=options["email_column"],
            name=NO_NAMES if options["no_names"] else options["name_column"],
            last_name=options["last_name_column"],
        )
        people = self._read(file, choices, options["skip"], options["keep"])
        if dry_run:
            self._print(people)
        else:
            self._import(self._find(workshop or ""), people)

    def _read(self, file: Path, choices: Choices, skip: list[str], keep: list[str]) -> list[Person]:
        try:
            with open(file, "rb") as stream:
                roster = read_file(stream.read(MAX_BYTES + 1), choices)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from error
        except Question as question:
            raise CommandError(f"{question} {HOW_TO_ANSWER[question.about]}") from question
        except RosterError as error:
            raise CommandError(str(error)) from error
        for note in roster.notes:
            self.stderr.write(note, style_func=str)
        if roster.encoding and not choices.encoding:
            self.stderr.write(HOW_TO_ANSWER["encoding"], style_func=str)
        skipped, kept = self._rows(roster, skip), self._rows(roster, keep)
        if hollow := [entry.line for entry in kept if not entry.person]:
            raise CommandError(f"Line {min(hollow)} has no address, so it cannot be kept.")
        entries = [
            each for each in roster.entries if each not in skipped and (each in kept or not each.is_skipped)
        ]
        if problems := [entry.problem for entry in entries if entry.problem]:
            raise CommandError("\n".join(["Nobody was imported.", *problems]))
        return each_once(entry.person for entry in entries if entry.person)

    def _rows(self, roster: Roster, wanted: list[str]) -> set[Entry]:
        """The rows with these line numbers or addresses."""
        found = set()
        for each in wanted:
            rows = {
                entry
                for entry in roster.entries
                if each == str(entry.line) or (entry.person and each.lower() == entry.person.email)
            }
            if not rows:
                raise CommandError(f"No row has the line number or address “{each}”.")
            found |= rows
        return found

    def _print(self, people: list[Person]) -> None:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([Person._fields, *people])
        # As bytes where that is possible, since the console's own encoding may not be UTF-8.
        if binary := getattr(self.stdout, "buffer", None):
            binary.write(text.getvalue().encode())
        else:
            self.stdout.write(text.getvalue())

    def _find(self, code: str) -> Workshop:
        try:
            workshop = workshop_with_code(code)
        except DatabaseError as error:
            raise CommandError(
                "The site's database cannot be read. Has the site been started yet?"
            ) from error
        if workshop is None:
            raise CommandError(f"No workshop has the code {code}.")
        if workshop.archived:
            raise CommandError(f"{workshop.name} is archived.")
        return workshop

    def _import(self, workshop: Workshop, people: list[Person]) -> None:
        try:
            added = import_people(workshop, people)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        self.stdout.write(f"Added {len(added):,}. Already known: {len(people) - len(added):,}.")
        if added:
            self.stdout.write(self._invite(workshop, added))

    def _invite(self, workshop: Workshop, added: list[Membership]) -> str:
        sender = workshop.memberships.facilitators().exclude(user=None).order_by("id").first()
        # Without GOBLIN_URL, a shell cannot know the address that the links should carry.
        if not (mail.is_set_up() and settings.SITE_URL and sender):
            return "Their invitations are on the workshop's People page."
        invitations = unused_invitations(workshop).filter(membership__in=added)
        return str(mail_invitations(invitations, sender, lambda path: settings.SITE_URL + path, math.inf))
