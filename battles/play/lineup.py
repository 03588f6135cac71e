"""From heroes, foes and encounters to what the rules start a battle from."""

from collections.abc import Iterable

from msgspec.structs import replace

from battles.models import BattleHero, Encounter, Foe
from battles.models.encounters import with_foes
from battles.models.foes import Rank
from battles.rules import ENGINE, Entrant, Group, Wave
from characters.heroes import Hero
from tabletop import steps
from workshops.models import Session


def hero_entrants(heroes: Iterable[Hero], session: Session | None = None) -> tuple[Entrant, ...]:
    """With a session, each comes in without the uses that went on its earlier battles."""
    spent = _uses_spent(session) if session else {}
    return tuple(
        Entrant(
            hero.name,
            hero.ratings,
            hero.abilities,
            uses_spent=spent.get(hero.membership.pk, 0),
            ref=hero.membership.pk,
            kind=hero.character_class.name,
            art=hero.art_url,
            has_portrait=hero.character.shows_portrait,
        )
        for hero in heroes
    )


def foe_entrant(foe: Foe) -> Entrant:
    return Entrant(
        foe.name,
        foe.ratings,
        foe.abilities,
        foe.health,
        ref=foe.pk,
        kind=foe.get_rank_display(),
        art=foe.art_url,
        boss=foe.rank == Rank.BOSS,
    )


def picked_waves(picks: Iterable[tuple[Foe, int]]) -> tuple[Wave, ...]:
    """Hand-picked foes, each with its count. They all enter at the start."""
    return (Wave(tuple(Group(foe_entrant(foe), count) for foe, count in picks)),)


def encounter_waves(encounter: Encounter) -> tuple[Wave, ...]:
    waves = []
    for wave in with_foes(Encounter.objects.filter(pk=encounter.pk)).get().waves.all():
        groups = tuple(
            Group(replace(foe_entrant(row.foe), ratings=row.ratings, health=row.full_health), row.count)
            for row in wave.foes.all()
        )
        waves.append(Wave(groups, wave.round, wave.story))
    return tuple(waves)


def _uses_spent(session: Session) -> dict[int, int]:
    fought = BattleHero.objects.filter(battle__session=session).order_by("id")
    last_game = dict(fought.values_list("membership", "battle__game"))
    spent = {game: ENGINE.load_state(steps.latest(game).state).uses_spent() for game in {*last_game.values()}}
    return {member: spent[game].get(member, 0) for member, game in last_game.items()}
