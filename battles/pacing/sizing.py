"""Giving an encounter's foes numbers that suit a party, while keeping what makes each foe itself."""

from statistics import fmean

import msgspec
from msgspec.structs import replace

from battles.forecast.scaling import groups, shift_into_range, with_groups
from battles.pacing.history import History
from battles.pacing.projection import Projection, position_of, project
from battles.rules import Entrant, Group, Lineup, start
from battles.rules.lineup import MAX_FOES
from battles.rules.skill_sense import MEAN_DIE
from characters.rules.abilities import Ability, Effect, Slot
from characters.rules.ratings import MAX_HEALTH, MAX_RATING, Ratings

# The softest foe's defense lies this far below the weakest hero's attack, so that every hero gets through.
OPENING = 10
# Foes are added while an average blow would have to take more than this share of an average hero's health,
# and crowds are thinned while the foes would take more than this share of the exchanges.
HEAVY_BLOW, MOST_FOE_TURNS = 0.36, 0.42
# A crowd grows to this many times its written number at most.
MOST_GROWTH = 2
# No blow is made to take more than this share of the sturdiest hero's health.
HEAVIEST_BLOW = 0.8
# For a spell that strikes one hero, two, or more: its damage to each, beside its caster's ordinary blow.
SPELL_SHARES = (1.2, 0.8, 0.6)


class Size(msgspec.Struct, frozen=True):
    # The damage of an average foe's turn, and the factor on every foe's health.
    blow: float
    bulk: float


def suited(lineup: Lineup, exchanges: float, margin: float) -> tuple[Lineup, Size]:
    """The foes' number, defense, magic and speed for this party, and a first guess at their size."""
    lineup = _with_ratings_in_range(lineup)
    usual_health = fmean(hero.full_health for hero in lineup.heroes)
    written, was_thinned = groups(lineup), False
    for _ in range(2 * len(lineup.heroes) + 10):
        size, projected = _guess(lineup, exchanges, margin)
        crowded = projected.foe_turns > MOST_FOE_TURNS * projected.exchanges
        if size.blow > HEAVY_BLOW * usual_health and not crowded and not was_thinned:
            changed = _one_more(groups(lineup), written)
        else:
            changed = _one_fewer(groups(lineup), written) if crowded else None
            was_thinned = True
        if changed is None:
            break
        lineup = with_groups(lineup, changed)
    return lineup, size


def sized(lineup: Lineup, size: Size) -> Lineup:
    """Each foe's blow keeps the share of the average that its written attack has."""
    found, heroes = groups(lineup), lineup.heroes
    weights = [hero.full_health for hero in heroes]
    party = Ratings(
        *(round(fmean(r, weights)) for r in zip(*(h.ratings.as_tuple() for h in heroes), strict=True))
    )
    usual = fmean([g.foe.ratings.attack for g in found], [g.count * g.foe.full_health for g in found])
    heaviest = max(HEAVIEST_BLOW * hero.full_health for hero in heroes)
    new = []
    for place, group in enumerate(found):
        foe = group.foe
        blow = min(heaviest, size.blow * (foe.ratings.attack / usual if usual else 1))
        # Each group rounds up at a different point, which gives finer steps than one rating for all.
        attack = (
            party.defense
            + _lead_for(blow)
            - MEAN_DIE * (foe.ratings.actions - 1)
            + (place + 0.5) / len(found)
        )
        foe = replace(
            foe,
            ratings=replace(foe.ratings, attack=_within(int(attack), 0, MAX_RATING)),
            health=_within(round(foe.full_health * size.bulk), 1, MAX_HEALTH),
            abilities=tuple(_spell_sized(ability, foe, party, blow) for ability in foe.abilities),
        )
        new.append(replace(group, foe=foe))
    return with_groups(lineup, new)


def _spell_sized(ability: Ability, foe: Entrant, party: Ratings, blow: float) -> Ability:
    """A spell's own bonus grows in place of its caster's magic, which must still let frost and spells in."""
    if ability.effect is not Effect.STRIKE or ability.slot is not Slot.ACTIVE or ability.rating == "attack":
        return ability
    damage = blow * SPELL_SHARES[min(ability.targets, len(SPELL_SHARES)) - 1] / foe.ratings.actions
    lead = getattr(foe.ratings, ability.rating, 0) - getattr(party, ability.target_rating, 0)
    lead += MEAN_DIE * (ability.dice - ability.target_dice)
    return replace(ability, amount=round(_lead_for(damage) - lead))


def _lead_for(damage: float) -> float:
    """The lead at which a blow does about this much: a lead of 0 does 4, and a large lead itself."""
    return damage - 16 / max(1, damage) if damage > 4 else 3.5 * (damage - 4)


def _guess(lineup: Lineup, exchanges: float, margin: float) -> tuple[Size, Projection]:
    size = Size(fmean(hero.full_health for hero in lineup.heroes) / 4, 1)
    for _ in range(4):
        position = position_of(start(sized(lineup, size))[0], History())
        projected = project(position)
        whole = position.party.health / position.party.full_health
        longer = exchanges / projected.exchanges
        harder = (whole - margin) / max(0.05, (whole - projected.margin) * longer)
        size = Size(size.blow * min(3, max(0.1, harder)), size.bulk * longer)
    return size, projected


def _with_ratings_in_range(lineup: Lineup) -> Lineup:
    found, heroes = groups(lineup), lineup.heroes
    softest = min(group.foe.ratings.defense for group in found)
    least = max(0, min(hero.ratings.attack for hero in heroes) - OPENING)
    # Armour may turn most of a blow, but never makes a foe that the party cannot hurt.
    most = round(fmean(hero.ratings.attack + MEAN_DIE * (hero.ratings.actions - 1) for hero in heroes))
    magic, speed = shift_into_range(lineup, "magic"), shift_into_range(lineup, "speed")
    new = []
    for group in found:
        old = group.foe.ratings
        defense = min(most, least + old.defense - softest)
        ratings = (old.attack, defense, old.magic + magic, old.speed + speed)
        held = Ratings(*(_within(value, 0, MAX_RATING) for value in ratings))
        new.append(replace(group, foe=replace(group.foe, ratings=held, health=group.foe.full_health)))
    return with_groups(lineup, new)


def _one_more(now: list[Group], written: list[Group]) -> list[Group] | None:
    """Crowds grow: a foe that comes alone is somebody in the story. With no crowd, the slightest does."""
    places = [place for place, group in enumerate(written) if group.count > 1]
    if not places and len(written) > 1:
        places = [min(range(len(written)), key=lambda place: written[place].foe.full_health)]
    places = [place for place in places if now[place].count < MOST_GROWTH * written[place].count]
    if not places or sum(group.count for group in now) >= MAX_FOES:
        return None
    # Among equals the later wave grows, since danger that comes late leaves nobody down for long.
    return _recounted(now, min(reversed(places), key=lambda p: now[p].count / written[p].count), 1)


def _one_fewer(now: list[Group], written: list[Group]) -> list[Group] | None:
    places = [place for place, group in enumerate(now) if group.count > 1]
    return _recounted(now, max(places, key=lambda p: now[p].count / written[p].count), -1) if places else None


def _recounted(now: list[Group], changed: int, by: int) -> list[Group]:
    return [replace(g, count=g.count + by) if place == changed else g for place, g in enumerate(now)]


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(most, value))
