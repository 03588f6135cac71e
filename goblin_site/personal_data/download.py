"""Everything that the site holds about one person, as a zip file."""

import json
import re
import shutil
import zipfile
from collections.abc import Iterable
from dataclasses import asdict
from typing import IO, Any

from django.core.files.storage import default_storage
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F

from accounts.models import User
from battles.models import Battle
from characters.heroes import hero_of
from crystals.activities import Activity
from crystals.amounts import RATINGS
from crystals.models import Award, AwardKind, Submission
from discussions.answering import answered_anonymously
from goblin_site.personal_data.holdings import holdings_of
from goblin_site.personal_data.reach import places_of
from tabletop.tables.lists import games_of
from workshops.models import Membership

FORMAT = 1
ABOUT = """\
data.json holds all of your data. Its times are in UTC.
Each workshop's folder has your writing as Markdown text, and the files that you uploaded.
Your evaluation answers are not here: they were stored without your name, so they cannot be found.
The same goes for your anonymous answers in discussions. Only the questions that you answered are listed.
"""
Record = dict[str, Any]


def write_archive(user: User, file: IO[bytes]) -> None:
    account = _columns(
        user, "name", "email", "created_at", "last_login", "may_create_workshops", "muted_mail"
    )
    data = {"account": account | {"admin": user.is_staff}, "card_games": games_of(user), **_sections(user)}
    _write(file, data, places_of(user).order_by("joined_at", "pk"))


def write_place_archive(place: Membership, file: IO[bytes]) -> None:
    """The same file for someone whose place has no account."""
    _write(file, {}, [place])


def _write(file: IO[bytes], data: Record, places: Iterable[Membership]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        workshops = [
            _place(archive, f"{number} {_file_name(place.workshop.name)}", place)
            for number, place in enumerate(places, 1)
        ]
        data = {"format": FORMAT, **data, "workshops": workshops}
        archive.writestr("data.json", json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2))
        archive.writestr("README.txt", ABOUT)


def _sections(person: Membership | User) -> Record:
    return {
        holding.section: list(holding.rows_of(person).order_by("pk").values(*holding.columns))
        for holding in holdings_of(person)
        if holding.columns
    }


def _place(archive: zipfile.ZipFile, folder: str, place: Membership) -> Record:
    work = [piece for piece in place.submissions.written().select_related("topic") if not piece.is_withheld]
    evaluated = place.submissions.filter(activity=Activity.EVALUATION)
    reviewed = Submission.objects.filter(reviewed_by=place).exclude(feedback="")
    granted = Award.objects.filter(given_by=place, kind=AwardKind.GRANT)
    return {
        "workshop": place.workshop.name,
        **_columns(place, "name", "role", "joined_at", "removed_at"),
        "attended": list(place.attendances.values_list("session__topic__title", flat=True)),
        "character": _character(archive, folder, place),
        "battles": list(Battle.objects.fought_by(place).values("name", "started_at", "result")),
        "crystals": [
            asdict(award.amounts) | _columns(award, "reason", "created_at", "revoked_at", "revoked_reason")
            for award in place.awards.all()
        ],
        "work": [_work(archive, f"{folder}/{number}", piece) for number, piece in enumerate(work, 1)],
        "evaluated": list(evaluated.values_list("topic__title", flat=True)),
        "drafts": list(
            place.drafts.values("activity", "fields", "displaced", "saved_at", topic_title=F("topic__title"))
        ),
        "feedback_given": list(reviewed.values("feedback", "reviewed_at")),
        "crystals_given": list(granted.values("reason", "created_at")),
        "answered_anonymously": [asking.text for asking in answered_anonymously(place)],
        **_sections(place),
    }


def _character(archive: zipfile.ZipFile, folder: str, place: Membership) -> Record | None:
    hero = hero_of(place)
    if hero is None:
        return None
    return {
        "name": hero.name,
        "class": hero.character_class.name,
        "level": hero.level,
        **_columns(hero.ratings, *RATINGS),
        "portrait": _copy(archive, str(hero.character.portrait), f"{folder}/portrait.webp"),
    }


def _work(archive: zipfile.ZipFile, prefix: str, piece: Submission) -> Record:
    heading = f"{piece.topic.title} - {piece.title or piece.kind.label}"
    text = "\n\n".join(part for part in (f"# {heading}", piece.url, piece.text) if part)
    archive.writestr(f"{prefix} {_file_name(heading)}.md", text + "\n")
    stem, dot, ending = piece.attachment_name.rpartition(".")
    return {
        "topic": piece.topic.title,
        **_columns(piece, "activity", "title", "url", "text", "status", "shared", "hidden", "feedback"),
        **_columns(piece, "created_at", "updated_at"),
        "attachment": _copy(
            archive, str(piece.attachment), f"{prefix} file {_file_name(stem)}{dot}{_file_name(ending)}"
        ),
    }


def _copy(archive: zipfile.ZipFile, stored_name: str, name: str) -> str | None:
    """Add an upload to the archive, and give its name there."""
    if not stored_name or not default_storage.exists(stored_name):
        return None
    with default_storage.open(stored_name) as source, archive.open(name, "w") as target:
        shutil.copyfileobj(source, target)
    return name


def _columns(row: object, *names: str) -> Record:
    return {name: getattr(row, name) for name in names}


def _file_name(text: str) -> str:
    """Text that every system takes as part of a file's name."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", text)[:50].strip(" .")
