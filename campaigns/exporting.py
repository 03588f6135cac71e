"""A workshop's content as a campaign file. Nothing about its people, dates or places goes in."""

import io
import zipfile
from itertools import chain, count
from typing import Generic, TypeVar

import msgspec
from django.core.files.storage import default_storage
from django.db.models import Q
from django.utils.text import slugify
from msgspec.structs import replace

from battles.models import Foe
from campaigns.copying import outline_topic
from campaigns.file_format import CONTENTS, FORMAT, KIND, CardOutline, ClassCard, Contents, FoeCard
from campaigns.reading import check_limits
from characters.models import Character, CharacterClass, Skill
from characters.models.cards import Card
from characters.models.content import SKILL_FIELDS, Content
from crystals.syllabus import outline_syllabus
from workshops.models import Workshop

Row = TypeVar("Row", bound=Content)
Outline = TypeVar("Outline", bound=CardOutline)


class _Keys(Generic[Row]):
    """Gives each row a readable key of its own, and remembers which rows were asked about."""

    def __init__(self) -> None:
        self.rows: dict[Row, str] = {}

    def __call__(self, row: Row) -> str:
        if row not in self.rows:
            stem = slugify(row.name) or "unnamed"
            keys = chain([stem], (f"{stem}-{number}" for number in count(2)))
            self.rows[row] = next(key for key in keys if key not in self.rows.values())
        return self.rows[row]


def export_campaign(workshop: Workshop) -> bytes:
    """Raises CampaignFileError rather than write a file that is too large to import."""
    foes, classes, skills = _Keys[Foe](), _Keys[CharacterClass](), _Keys[Skill]()
    pictures: dict[str, bytes] = {}

    def packed(name: str | None) -> str | None:
        if not (name and default_storage.exists(name)):
            return None
        with default_storage.open(name) as picture:
            pictures[name] = picture.read()
        return name

    def outline(card: Card, kind: type[Outline]) -> Outline:
        fields = {name: getattr(card, name) for name in kind.columns()}
        fields |= {field: skills(skill) for field in SKILL_FIELDS if (skill := getattr(card, field))}
        if name := packed(str(card.portrait)):
            fields["portrait"] = name
        return kind(**fields, retired=card.retired)

    outlines = [outline_topic(topic, foes) for topic in workshop.topics.all()]
    topics = tuple(replace(topic, backdrop_upload=packed(topic.backdrop_upload)) for topic in outlines)
    played = Character.objects.filter(membership__workshop=workshop).values("character_class")
    offered = CharacterClass.objects.with_skills().filter(Q(retired=False) | Q(pk__in=played))
    foe_cards = {key: outline(foe, FoeCard) for foe, key in foes.rows.items()}
    class_cards = {classes(card): outline(card, ClassCard) for card in offered}
    abilities = {key: skill.as_ability() for skill, key in skills.rows.items()}
    retired = tuple(key for skill, key in skills.rows.items() if skill.retired)
    contents = Contents(KIND, FORMAT, workshop.name, topics, foe_cards, class_cards, abilities, retired)
    contents = replace(contents, syllabus=outline_syllabus(workshop.pk))
    parts = {CONTENTS: msgspec.json.format(msgspec.json.encode(contents)), **pictures}
    check_limits(contents, parts)

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()
