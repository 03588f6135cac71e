"""A workshop with a battle in it, and the requests that its screens make."""

import json

from django.test import Client
from django.urls import reverse

from battles.models import Battle
from battles.play import bending, closing
from battles.play.lineup import encounter_waves, hero_entrants, picked_waves
from battles.rules import ENGINE, Lineup, Result, bends
from characters.heroes import heroes_of
from runner.starting import start_battles
from tabletop import steps
from tests.characters.factories import CharacterFactory, FoeFactory


def give_heroes(cast):
    """Ash, the participant's, acts before Birch, the classmate's. Both are level 20, with attack 5."""
    cast.classmate.name = "Sample Zoe"
    cast.classmate.save()
    CharacterFactory(membership=cast.participant, name="Ash")
    CharacterFactory(membership=cast.classmate, name="Birch")


def start(cast, members=None, foes=None, skills_unlocked=False, **options):
    """By default Ash (0) and Birch (1) against two slower Rats (2 and 3) with defense 5 and 30 health."""
    if not hasattr(cast.participant, "character"):
        give_heroes(cast)
    heroes = heroes_of(members or [cast.participant, cast.classmate]).values()
    if encounter := options.get("encounter"):
        waves = encounter_waves(encounter)
    else:
        waves = picked_waves(foes or [(FoeFactory(name="Rat", speed=0), 2)])
    lineup = Lineup(hero_entrants(heroes, options.get("session")), waves, skills_unlocked)
    return start_battles(cast.workshop, [lineup], **options)[0]


def state_of(battle):
    return ENGINE.load_state(steps.latest(battle.game_id).state)


def declare(battle, result=Result.WON):
    bending.bend(battle, None, lambda state: bends.declare(state, Result(result)))
    return battle


def finish(battle, result=Result.WON):
    closing.close(declare(battle, result), None)
    return battle


class Hand:
    """Someone at a battle. A post carries the present step unless it is given another."""

    def __init__(self, membership, battle):
        self.client, self.battle = Client(), battle
        self.client.force_login(membership.user)

    def url(self, route, *args):
        return reverse(route, args=[self.battle.workshop_id, self.battle.pk, *args])

    def page(self, route="battle", *args):
        return self.client.get(self.url(route, *args)).text

    def post(self, route, *args, **data):
        data.setdefault("step", Battle.objects.get(pk=self.battle.pk).last_step)
        return self.client.post(self.url(route, *args), data)

    def move(self, choice, **data):
        return self.post("battle_move", choice=choice, **data)

    def die(self, face="", **data):
        pending = Battle.objects.get(pk=self.battle.pk).pending
        return self.post(
            "battle_die", face=face, **{"asked": json.loads(pending or "{}").get("asked", "")} | data
        )

    def bend(self, bend, **data):
        return self.post("battle_bend", bend=bend, **data)


def refusal(response):
    return json.loads(response["HX-Trigger"])["battle:refused"]["reason"]
