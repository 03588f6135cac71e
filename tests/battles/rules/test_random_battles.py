"""Seeded battles with every kind of skill, suggestion and bend mixed in."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from battles.rules import ENGINE, bends
from battles.rules.expected_results import expected_results
from battles.rules.tactics import Tactic, suggest
from battles.wording.moves import expectation, label
from battles.wording.sentences import sentence
from characters.rules.abilities import describe
from tabletop.dice import RandomDice
from tabletop.engine import IllegalMove
from tests.battles.specimen import any_battle, any_entrant, check


def any_bend(battle, chance):
    fighter = chance.choice(battle.fighters)
    bend, *args = chance.choice(
        [
            (bends.set_health, fighter.id, chance.choice([0, 10, 25, 26, 80])),
            (bends.set_ratings, fighter.id, any_entrant(chance).ratings),
            (bends.set_uses, fighter.id, chance.randint(0, 3)),
            (bends.set_condition, fighter.id, chance.choice(bends.CONDITIONS), chance.random() < 0.7),
            (bends.clear_effects, fighter.id),
            (bends.add_foes, any_entrant(chance)),
            (bends.add_hero, any_entrant(chance)),
            (bends.withdraw, fighter.id),
            (bends.get_up, fighter.id),
            (bends.skip_turn,),
            (bends.unlock_skills,),
            (bends.grant_rest,),
            (bends.call_wave, chance.randint(1, 2)),
            (bends.cancel_wave, chance.randint(1, 2)),
        ]
    )
    return bend(battle, *args)


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_suggestions_are_legal_all_can_be_told_and_nobody_acts_twice_in_a_round(first):
    for seed in range(first, first + 30):
        battle, chance, dice = any_battle(seed), random.Random(seed), RandomDice(seed)
        turns, last = Counter(), None
        for _ in range(150):
            if battle.result:
                break
            if last != (battle.round, battle.acting):
                turns[last := (battle.round, battle.acting)] += 1
            events, choice = [], chance.choice(ENGINE.choices(battle))
            assert all(expectation(result) for result in expected_results(battle, choice).values())
            if chance.random() < 0.15:
                with suppress(IllegalMove):
                    battle, events = any_bend(battle, chance)
            else:
                sensible = suggest(battle, chance.choice(list(Tactic)), chance)
                move = sensible if chance.random() < 0.7 else choice.random_move(chance)
                assert label(battle, move)
                battle, events = ENGINE.apply(battle, move, dice)
            check(battle)
            assert all(sentence(event)[-1] in ".!" for event in events)
            assert ENGINE.view(battle, None).round == battle.round
        assert set(turns.values()) == {1}
        assert all(describe(a).endswith(".") for f in battle.fighters for a in f.actives + f.traits)
