"""Read and check a campaign file. Nothing here writes anything."""

import codecs
import dataclasses
import hashlib
import io
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath
from typing import IO

import msgspec
from django.contrib.staticfiles import finders
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from battles.models import Foe
from campaigns import limits
from campaigns.checks import encounter_faults, name_faults, topic_faults
from campaigns.file_format import CONTENTS, FORMAT, KIND, CampaignFileError, CardOutline, Contents
from campaigns.scenes import make_scene
from characters.models import CharacterClass, Skill
from characters.models.cards import Card
from characters.models.content import SKILL_FIELDS, Content
from characters.portraits import make_portrait
from workshops.archives import MEGABYTE, ArchiveError, read_archive
from workshops.text_encodings import ENCODINGS, encoding_of, is_a_guess

NOT_A_CAMPAIGN = "This is not a campaign file. Make one with Export, on a workshop’s Sessions page."
GUESSED = (
    "{file} is not Unicode, and is read as {encoding} ({kind}). "
    "If any of these words looks wrong, save it again as UTF-8 before you import it: {words}"
)


@dataclasses.dataclass(frozen=True)
class CampaignFile:
    contents: Contents
    # By the name that a card gives: as the file holds it, and as this site would keep it.
    originals: dict[str, bytes]
    portraits: dict[str, bytes]
    # By the name that a topic gives, as this site would keep it.
    scenes: dict[str, bytes] = dataclasses.field(default_factory=dict)
    warning: str = ""

    @property
    def digest(self) -> str:
        parts = [self.contents, self.originals]
        return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()


class _Header(msgspec.Struct):
    """All that every format will have, so that a newer file is told from a broken one."""

    kind: str = ""
    format: int = 0


def read_campaign(upload: IO[bytes]) -> CampaignFile:
    """Takes the archive, or its campaign.json alone. Raises CampaignFileError with the first fault."""
    parts = _unpack(upload)
    text, warning = _text_of(parts[CONTENTS])
    contents = _decode(text)
    check_limits(contents, parts)
    _check_topics(contents)
    for key, ability in contents.skills.items():
        _check_row(Skill(**Skill.columns_of(ability)), f"The skill “{key:.60}”")
    portraits: dict[str, bytes] = {}
    for model, cards in ((Foe, contents.foes), (CharacterClass, contents.classes)):
        for key, card in cards.items():
            label = f"The {model._meta.verbose_name} “{key:.60}”"
            _refuse(label, name_faults(key, "key"))
            _check_card(model, card, contents, label)
            if card.portrait and card.portrait not in portraits:
                portraits[card.portrait] = _picture(parts, card.portrait, label, "portrait", make_portrait)
    scenes: dict[str, bytes] = {}
    for number, topic in enumerate(contents.topics, start=1):
        if (name := topic.backdrop_upload) and name not in scenes:
            scenes[name] = _picture(parts, name, f"Topic {number}", "scene", make_scene)
    originals = {name: parts[name] for name in portraits | scenes}
    return CampaignFile(contents, originals, portraits, scenes, warning)


def _unpack(upload: IO[bytes]) -> dict[str, bytes]:
    most = limits.MAX_FILE_MEGABYTES * MEGABYTE
    # The margin is for the archive's own index.
    data = upload.read(most + MEGABYTE + 1)
    if len(data) > most + MEGABYTE:
        raise CampaignFileError(f"The file is over the limit of {limits.MAX_FILE_MEGABYTES} MB.")
    if not data:
        raise CampaignFileError("The file is empty.")
    if not data.startswith(b"PK"):
        return {CONTENTS: data}
    try:
        parts = read_archive(data, max_bytes=most)
    except ArchiveError as error:
        raise CampaignFileError(str(error)) from None
    # Someone who unpacks the file and zips it again usually zips the folder around it.
    found = [name for name in parts if PurePosixPath(name).name == CONTENTS and name.endswith(CONTENTS)]
    if len(found) != 1:
        raise CampaignFileError("The file holds more than one campaign." if found else NOT_A_CAMPAIGN)
    folder = found[0].removesuffix(CONTENTS)
    return {name.removeprefix(folder): part for name, part in parts.items() if name.startswith(folder)}


def _text_of(data: bytes) -> tuple[str, str]:
    """The text, and a warning if its encoding had to be guessed."""
    _check_text_size(data)
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else encoding_of(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if KIND.encode() not in data:
            raise CampaignFileError(NOT_A_CAMPAIGN) from None
        raise CampaignFileError(f"{CONTENTS} is not in UTF-8. Save it again with that encoding.") from None
    if not is_a_guess(encoding):
        return text, ""
    # A wrong guess would spoil letters all through the story, so the importer is shown some to check.
    words = dict.fromkeys(word[:30] for word in text.replace('"', " ").split() if not word.isascii())
    examples = ", ".join(sorted(words, key=lambda word: not word.isalpha())[:6])
    return text, GUESSED.format(file=CONTENTS, encoding=encoding, kind=ENCODINGS[encoding], words=examples)


def _decode(text: str) -> Contents:
    if KIND not in text:
        raise CampaignFileError(NOT_A_CAMPAIGN)
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.kind != KIND or header.format < 1:
            raise CampaignFileError(NOT_A_CAMPAIGN)
        if header.format > FORMAT:
            raise CampaignFileError(
                f"The file is in format {header.format}, and this site reads up to format {FORMAT}. "
                "Upgrade the site, then import it again."
            )
        contents = msgspec.json.decode(text, type=Contents)
    except (msgspec.DecodeError, RecursionError) as error:
        raise CampaignFileError(f"{CONTENTS} is broken: {_with_line(str(error), text):.300}.") from None
    if "\\u0000" in text.replace("\\\\", ""):
        raise CampaignFileError(f"{CONTENTS} holds a null character (\\u0000), which no text may.")
    return contents


def _with_line(fault: str, text: str) -> str:
    def line(place: re.Match[str]) -> str:
        return "(line {})".format(text.encode().count(b"\n", 0, int(place[1])) + 1)

    return re.sub(r"\(byte (\d{1,9})\)$", line, fault)


def _check_text_size(data: bytes) -> None:
    if len(data) > limits.MAX_TEXT_MEGABYTES * MEGABYTE:
        raise CampaignFileError(f"The campaign’s text is over the limit of {limits.MAX_TEXT_MEGABYTES} MB.")


def check_limits(contents: Contents, parts: Mapping[str, bytes]) -> None:
    _check_text_size(parts[CONTENTS])
    if sum(map(len, parts.values())) > limits.MAX_FILE_MEGABYTES * MEGABYTE:
        raise CampaignFileError(f"The campaign is over the limit of {limits.MAX_FILE_MEGABYTES} MB.")
    for what, most in (
        ("topics", limits.MAX_TOPICS),
        ("foes", limits.MAX_CARDS),
        ("classes", limits.MAX_CARDS),
        ("skills", limits.MAX_SKILLS),
    ):
        if (count := len(getattr(contents, what))) > most:
            raise CampaignFileError(f"The campaign has {count:,} {what}, and the limit is {most:,}.")


def _refuse(label: str, faults: Iterable[str]) -> None:
    for fault in faults:
        raise CampaignFileError(f"{label} {fault}.")


def _check_topics(contents: Contents) -> None:
    _refuse("The campaign", name_faults(contents.title, "title"))
    for number, topic in enumerate(contents.topics, start=1):
        _refuse(f"Topic {number}", topic_faults(topic))
        for encounter in topic.encounters:
            label = f"The encounter “{encounter.name:.60}” in topic {number}"
            _refuse(label, encounter_faults(encounter))
            keys = (group.foe for wave in encounter.waves for group in wave.foes)
            missing = (key for key in keys if key not in contents.foes)
            _refuse(label, (f"uses the foe “{key:.60}”, which is not in the file" for key in missing))


def _check_card(model: type[Card], card: CardOutline, contents: Contents, label: str) -> None:
    row = model(**{name: getattr(card, name) for name in card.columns()})
    for field in SKILL_FIELDS:
        if key := getattr(card, field):
            if key not in contents.skills:
                raise CampaignFileError(f"{label} has the skill “{key:.60}”, which is not in the file.")
            setattr(row, field, Skill(**Skill.columns_of(contents.skills[key])))
        elif model is CharacterClass:
            raise CampaignFileError(f"{label} has no {field}.")
    _check_row(row, label)
    if not finders.find(f"{model.EMBLEM_FOLDER}/{card.emblem}.svg"):
        raise CampaignFileError(f"{label} has the emblem “{card.emblem}”, which this site does not have.")


def _check_row(row: Content, label: str) -> None:
    """Hold it to the same checks as one that an admin types in."""
    _refuse(label, name_faults(row.name, "name"))
    try:
        row.full_clean(exclude=SKILL_FIELDS, validate_unique=False, validate_constraints=False)
    except ValidationError as error:
        field, faults = next(iter(error.message_dict.items()))
        where = "" if field == NON_FIELD_ERRORS else f" in “{field}”"
        raise CampaignFileError(f"{label} has a fault{where}. {faults[0]:.300}") from None


def _picture(
    parts: Mapping[str, bytes], name: str, label: str, what: str, make: Callable[[IO[bytes]], bytes]
) -> bytes:
    if name not in parts:
        raise CampaignFileError(f"{label} has the {what} “{name:.80}”, which is not in the file.")
    try:
        return make(io.BytesIO(parts[name]))
    except ValidationError as error:
        raise CampaignFileError(f"{label} has a {what} that cannot be used. {error.messages[0]}") from None
