"""A character as it stands now: its starting ratings plus its player's crystals."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from characters.milestones import Milestone, next_milestone
from characters.models import Character, CharacterClass
from characters.rules.abilities import Ability
from characters.rules.ratings import Ratings
from crystals.amounts import Amounts
from crystals.ledger import totals
from workshops.models import Membership


def as_ratings(crystals: Amounts) -> Ratings:
    return Ratings(crystals.attack, crystals.defense, crystals.magic, crystals.speed)


@dataclass(frozen=True)
class Hero:
    character: Character
    crystals: Amounts

    @property
    def membership(self) -> Membership:
        return self.character.membership

    @property
    def character_class(self) -> CharacterClass:
        return self.character.character_class

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def art_url(self) -> str:
        return self.character.art_url

    @cached_property
    def ratings(self) -> Ratings:
        return self.character.starting_ratings + as_ratings(self.crystals)

    @property
    def level(self) -> int:
        return self.ratings.level

    @property
    def abilities(self) -> tuple[Ability, ...]:
        """Active, passive and bloodied, whether open yet or not."""
        return self.character_class.abilities

    @property
    def milestone(self) -> Milestone:
        return next_milestone(self.ratings, self.abilities)


def heroes_of(memberships: Iterable[Membership]) -> dict[int, Hero]:
    """By membership id, in the order given, in three queries. Members with no character are left out."""
    members = list(memberships)
    characters = {each.membership_id: each for each in Character.objects.filter(membership__in=members)}
    classes = CharacterClass.objects.with_skills().in_bulk(
        {character.character_class_id for character in characters.values()}
    )
    crystals = totals(members)
    heroes = {}
    for member in members:
        if character := characters.get(member.pk):
            character.membership = member
            character.character_class = classes[character.character_class_id]
            heroes[member.pk] = Hero(character, crystals[member.pk])
    return heroes


def hero_of(membership: Membership) -> Hero | None:
    return heroes_of([membership]).get(membership.pk)


def has_hero(membership: Membership) -> bool:
    return hasattr(membership, "character")
