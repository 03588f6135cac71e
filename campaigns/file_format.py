"""A campaign file is a zip archive of campaign.json, which is a Contents, and the pictures that it names."""

from typing import ClassVar

from campaigns.outline import Part, TopicOutline
from characters.rules.abilities import Ability
from crystals.syllabus import SyllabusOutline

KIND = "goblin-campaign"
FORMAT = 2
CONTENTS = "campaign.json"
EXTENSION = ".goblin"


class CampaignFileError(ValueError):
    """Its text tells the person with the file what is wrong."""


class CardOutline(Part, frozen=True, kw_only=True):
    # The fields that are no part of what the card is, or are not copied straight to and from a row.
    LINKS: ClassVar = ("portrait", "active_skill", "passive_skill", "bloodied_skill", "retired")

    name: str
    blurb: str = ""
    emblem: str
    attack: int
    defense: int
    magic: int
    speed: int
    # The name of a picture in the archive.
    portrait: str = ""
    # Keys of the file's skills.
    active_skill: str = ""
    passive_skill: str = ""
    bloodied_skill: str = ""
    retired: bool = False

    @classmethod
    def columns(cls) -> list[str]:
        return [name for name in cls.__struct_fields__ if name not in cls.LINKS]


class FoeCard(CardOutline, frozen=True, kw_only=True):
    rank: str
    health: int | None = None


class ClassCard(CardOutline, frozen=True, kw_only=True):
    style: str


class Contents(Part, frozen=True):
    kind: str
    format: int
    title: str
    topics: tuple[TopicOutline, ...]
    foes: dict[str, FoeCard] = {}
    classes: dict[str, ClassCard] = {}
    skills: dict[str, Ability] = {}
    # Keys of `skills`.
    retired_skills: tuple[str, ...] = ()
    syllabus: SyllabusOutline | None = None
