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
from workshops.rosters.roster import Person, RosterError


class Command(BaseCommand):
    help = "Invite the people in a CSV, TSV, XLSX or text file to a workshop. One wrong line stops it all."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--workshop", metavar="CODE", help="the workshop's join code")
        parser.add_argument(
            "--dry-run", action="store_true", help="print the people as CSV, and save nothing"
        )

    def handle(self, *args: Any, file: Path, workshop: str | None, dry_run: bool, **options: Any) -> None:
        if not dry_run and not workshop:
            raise CommandError("Give --workshop CODE, or --dry-run to see who would be imported.")
        people = self._read(file)
        if dry_run:
            self._print(people)
        else:
            self._import(self._find(workshop or ""), people)

    def _read(self, file: Path) -> list[Person]:
        try:
            with open(file, "rb") as stream:
                roster = read_file(stream.read(MAX_BYTES + 1))
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from error
        except RosterError as error:
            raise CommandError(str(error)) from error
        for note in roster.notes:
            self.stderr.write(note, style_func=str)
        if roster.problems:
            raise CommandError("\n".join(["Nobody was imported.", *roster.problems]))
        return roster.people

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
