from battles.play import pausing
from battles.play.lineup import hero_entrants, picked_waves
from battles.play.projectors import projector_of
from battles.play.timing import Timing
from battles.rules import Lineup
from characters.heroes import heroes_of
from runner.seating import Table
from runner.starting import start_battles
from tests.battles.playing import declare, give_heroes, start
from tests.characters.factories import FoeFactory
from tests.routes import EVERYONE, FACILITATOR, MEMBERS, Rule, workshop


def two_parties(cast, **timing):
    give_heroes(cast)
    people, waves = [cast.participant, cast.classmate], picked_waves([(FoeFactory(speed=0), 2)])
    return start_battles(
        cast.workshop,
        [Lineup(hero_entrants(heroes_of([person]).values()), waves) for person in people],
        session=cast.session,
        tables=[Table(1, "W" * 30, people[:1]), Table(2, "Blue Herons", people[1:])],
        from_overview=True,
        timing=Timing(turn_seconds=120, **timing),
    )


def hall(cast, **timing):
    two_parties(cast, **timing)
    return workshop(cast)


def wall(cast, **timing):
    two_parties(cast, **timing)
    return [projector_of(cast.workshop).token]


def at(battle):
    return [battle.workshop_id, battle.pk]


def person(cast):
    return [*hall(cast), cast.participant.pk]


def paused(cast):
    battle = start(cast)
    pausing.pause(battle)
    return at(battle)


RULES = [
    Rule("hall", FACILITATOR, workshop, label="empty"),
    Rule("hall", FACILITATOR, hall),
    Rule("hall_stream", FACILITATOR, workshop, "get"),
    Rule("hall_order", FACILITATOR, hall, "post", {"order": "pause", "battle": "", "step": 0}),
    Rule(
        "hall_order", FACILITATOR, hall, "post", {"turn_seconds": 30, "twist": "", "cue": ""}, label="timer"
    ),
    Rule("hall_latecomers", FACILITATOR, hall, "get"),
    Rule("hall_person", FACILITATOR, person, "get", label="sheet"),
    Rule("hall_person", FACILITATOR, person, "post", {"allowance": 2, "move_to": ""}),
    Rule("battle_more_time", MEMBERS, lambda cast: at(two_parties(cast)[0]), "post"),
    Rule("battle_resume", FACILITATOR, paused, "post"),
    Rule("battle", MEMBERS, lambda cast: at(two_parties(cast, awaits_start=True)[0]), label="seating"),
    Rule("battle", MEMBERS, lambda cast: at(declare(two_parties(cast)[0])), label="early-finish"),
    Rule("projector", EVERYONE, wall, label="hall"),
]
