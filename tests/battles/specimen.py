"""Random battles for the shared suites: any sound skill, on heroes and foes of any size, with waves."""

import random

from msgspec.structs import replace

from battles.rules import ENGINE, Entrant, Group, Lineup, Result, Wave, start
from characters.rules.abilities import faults, make_ability
from characters.rules.checks import SHAPES
from characters.rules.ratings import BLOODIED_HEALTH, Rating, Ratings
from tests.tabletop.specimens import Specimen


def any_skill(chance, slot):
    while True:
        effect, shape = chance.choice(list(SHAPES[slot].items()))
        values = {
            "rating": chance.choice(list(Rating)).value,
            "target_rating": chance.choice(list(Rating)).value,
            "dice": chance.randint(1, 3),
            "target_dice": chance.randint(1, 2),
            "amount": chance.randint(-6, 6 if slot == "active" else 3),
            "duration": chance.randint(1, 3),
            "keeps_rating": True,
        }
        columns = {c: values[c] for c in (*shape.needs, *(c for c in shape.may if chance.random() < 0.7))}
        aim = chance.choice(shape.aims)
        targets = chance.randint(1, 3) if aim in ("allies", "opponents") else 1
        ability = make_ability(
            name=f"{slot} {effect}",
            slot=slot,
            effect=effect,
            aim=aim,
            targets=targets,
            text="Sing.",
            **columns,
        )
        if not faults(ability):
            return ability


def any_entrant(chance):
    ratings = Ratings(
        chance.randint(8, 25), chance.randint(0, 9), chance.randint(0, 16), chance.randint(0, 32)
    )
    skills = tuple(any_skill(chance, slot) for slot in SHAPES if chance.random() < 0.85)
    return Entrant(chance.choice("ABC"), ratings, skills, chance.randint(5, 60), ref=chance.randrange(10**6))


def any_wave(chance, due):
    return Wave(
        tuple(Group(any_entrant(chance), chance.randint(1, 2)) for _ in range(chance.randint(1, 2))), due
    )


def any_battle(seed):
    chance = random.Random(seed)
    heroes = tuple(any_entrant(chance) for _ in range(chance.randint(1, 5)))
    waves = (any_wave(chance, 1), any_wave(chance, chance.choice([2, 3, None])), any_wave(chance, None))
    return start(Lineup(heroes, waves, chance.random() < 0.5, help_allowed=seed % 2 == 0))[0]


def check(battle):
    fighters = battle.fighters
    assert [fighter.id for fighter in fighters] == list(range(len(fighters)))
    assert len({fighter.name for fighter in fighters}) == len(fighters)
    assert list(battle.order) == [f.id for f in sorted(fighters, key=lambda f: (-f.pace, not f.hero))]
    for f in fighters:
        assert 0 <= f.health <= f.full_health
        assert min(f.uses, f.frozen, f.hidden, f.taunting, f.draws) >= 0
        assert all(boon.turns > 0 for boon in f.boons)
        if not f.standing:
            assert not (f.frozen or f.hidden or f.taunting or f.draws or f.boons)
        if not 0 < f.health <= BLOODIED_HEALTH:
            assert not f.bloodied
        elif f.health < f.full_health:
            assert f.bloodied
    heroes, foes = battle.side(True), battle.side(False)
    if battle.result is None:
        actor = fighters[battle.acting]
        assert actor.standing and not actor.frozen
        assert 1 <= battle.actions_left <= 1 + actor.pace // 15
        assert all(any(not f.hidden for f in side) for side in (heroes, foes))
        assert len(ENGINE.choices(battle)) > 1
    else:
        assert (battle.result is Result.WON) == bool(heroes)
        assert not heroes or not (foes or battle.waiting)


def rearrange(battle, seat, chance):
    """Other foes in the waves still to come, and one more wave."""
    waves = [any_wave(chance, w.round) if i in battle.waiting else w for i, w in enumerate(battle.waves)]
    waiting = battle.waiting if battle.result else (*battle.waiting, len(waves))
    return replace(battle.copy(), waves=(*waves, any_wave(chance, None)), waiting=waiting)


SPECIMEN = Specimen(ENGINE, any_battle, check, rearrange, seats=lambda battle: range(1))
