"""How the skills, classes and foes of a campaign file compare with the site's own."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from battles.models import Foe
from campaigns.file_format import CardOutline
from campaigns.reading import CampaignFile
from characters.art import artwork_name_for
from characters.models import CharacterClass, Skill
from characters.models.cards import Card
from characters.models.content import SKILL_FIELDS, Content


@dataclass
class Match:
    """Something in the file, as an unsaved row, and the site's own row of that name if there is one."""

    key: str
    incoming: Any
    own: Any
    is_same: bool
    outline: CardOutline | None = None

    @property
    def kind(self) -> str:
        return str(self.incoming._meta.verbose_name)

    @property
    def is_clash(self) -> bool:
        return self.own is not None and not self.is_same

    @property
    def can_keep(self) -> bool:
        """A skill cannot stand in for one of another kind."""
        return self.kind != "skill" or self.own.slot == self.incoming.slot

    @property
    def field(self) -> str:
        """The name of this clash's choice in the preview's form."""
        return f"{self.kind}-{hashlib.sha256(self.key.encode()).hexdigest()[:12]}"


def plain_name(name: str) -> str:
    return " ".join(name.casefold().split())


def _by_name(rows: Iterable[Content]) -> dict[str, list[Any]]:
    named = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.retired):
        named[plain_name(row.name)].append(row)
    return named


def _match(key: str, incoming: Content, site: dict[str, list[Any]], same: Callable[[Any], bool]) -> Match:
    namesakes = site.get(plain_name(incoming.name), [])
    twin = next(filter(same, namesakes), None)
    return Match(key, incoming, twin or next(iter(namesakes), None), twin is not None)


def _match_card(
    key: str, outline: CardOutline, model: type[Card], site: dict[str, list[Any]], file: CampaignFile
) -> Match:
    incoming = model(**{name: getattr(outline, name) for name in outline.columns()}, retired=outline.retired)
    for field in SKILL_FIELDS:
        if skill := getattr(outline, field):
            setattr(incoming, field, Skill(**Skill.columns_of(file.contents.skills[skill])))
    # Artwork is named by its content, which is the file's on the site that exported it.
    versions = (
        (file.originals[outline.portrait], file.portraits[outline.portrait]) if outline.portrait else ()
    )
    portraits = set(map(artwork_name_for, versions)) or {""}

    def same(own: Card) -> bool:
        return (
            all(getattr(own, name) == getattr(incoming, name) for name in outline.columns())
            and own.abilities == incoming.abilities
            and str(own.portrait) in portraits
        )

    match = _match(key, incoming, site, same)
    match.outline = outline
    return match


def match_with_site(file: CampaignFile) -> list[Match]:
    """The classes, the foes, and then the skills of those that the site does not already have."""
    contents = file.contents
    cards = []
    for model, outlines in ((CharacterClass, contents.classes), (Foe, contents.foes)):
        site = _by_name(model.objects.with_skills())
        cards += [_match_card(key, outline, model, site, file) for key, outline in outlines.items()]
    wanted = {getattr(card.outline, field) for card in cards if not card.is_same for field in SKILL_FIELDS}
    site = _by_name(Skill.objects.all())
    skills = []
    for key, ability in contents.skills.items():
        if key in wanted:
            incoming = Skill(**Skill.columns_of(ability), retired=key in contents.retired_skills)
            skills.append(_match(key, incoming, site, lambda own, it=ability: own.as_ability() == it))  # type: ignore[misc]
    return cards + skills
