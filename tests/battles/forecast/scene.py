from django.http import QueryDict
from django.utils.http import urlencode

from runner.forms.setup import read_lineups
from runner.starting import start_battles
from tests.characters.factories import CharacterFactory, FoeFactory


def setup_form(cast, **fields):
    """The set-up form as it is posted: the cast's two participants against two slingers."""
    people = (cast.participant, cast.classmate)
    for person in people:
        CharacterFactory(membership=person)
    slinger = FoeFactory(name="Sample Slinger", attack=12, defense=0, magic=0, speed=4, health=None)
    return {"heroes": [person.pk for person in people], f"foe_{slinger.pk}": 2, **fields}


def lineups_of(cast, form):
    return read_lineups(cast.workshop, QueryDict(urlencode(form, doseq=True)))


def started_battle(cast, form=None):
    return start_battles(cast.workshop, lineups_of(cast, form or setup_form(cast)))[0]
