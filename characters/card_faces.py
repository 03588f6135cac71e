"""What goes on the two sides of a card, on a screen or on paper."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.heroes import Hero
from characters.models import CharacterClass
from characters.rules.abilities import UNLOCK_LEVEL, Ability, Effect, Slot, describe
from characters.rules.ratings import BLOODIED_HEALTH, Ratings


@dataclass(frozen=True)
class AbilityLine:
    ability: Ability
    # When it applies, in a few words.
    when: str
    locked: bool

    @property
    def sentence(self) -> str:
        return describe(self.ability)

    @property
    def colour(self) -> str:
        """A manual skill's text is its rule, and already in the sentence."""
        return "" if self.ability.effect is Effect.MANUAL else self.ability.text


@dataclass(frozen=True)
class Face:
    name: str
    kind: str
    blurb: str
    art_url: str
    ratings: Ratings
    health: int
    lines: list[AbilityLine]
    player: str = ""
    is_foe: bool = False

    @property
    def is_wordy(self) -> bool:
        """Whether the back needs smaller type to fit a printed card."""
        letters = sum(len(line.ability.name + line.sentence + line.colour) for line in self.lines)
        return letters > (320 if self.is_foe else 440)


def ability_lines(
    abilities: Iterable[Ability], ratings: Ratings, *, is_foe: bool = False
) -> list[AbilityLine]:
    when = {
        Slot.ACTIVE: f"{ratings.uses} uses a {'battle' if is_foe else 'session'}",
        Slot.PASSIVE: "Always on",
        Slot.BLOODIED: f"Hurt, at {BLOODIED_HEALTH} health or less",
    }
    lines = []
    for ability in abilities:
        opens = UNLOCK_LEVEL[ability.slot]
        locked = not is_foe and ratings.level < opens
        lines.append(
            AbilityLine(ability, f"Opens at level {opens}" if locked else when[ability.slot], locked)
        )
    return lines


def class_face(card: CharacterClass) -> Face:
    lines = ability_lines(card.abilities, card.ratings)
    kind = f"{card.get_style_display()} style"
    return Face(card.name, kind, card.blurb, card.art_url, card.ratings, card.ratings.health, lines)


def hero_face(hero: Hero) -> Face:
    return Face(
        name=hero.name,
        kind=f"Level {hero.level} {hero.character_class.name}",
        blurb="",
        art_url=hero.art_url,
        ratings=hero.ratings,
        health=hero.ratings.health,
        lines=ability_lines(hero.abilities, hero.ratings),
        player=hero.membership.name,
    )
