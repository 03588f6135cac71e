import json
import shlex
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from characters.models import Skill

pytestmark = pytest.mark.usefixtures("starter_content")


def forecast(flags):
    call_command("forecast", *shlex.split(flags), stdout=(out := StringIO()))
    return out.getvalue()


def figures(flags):
    return json.loads(forecast(f"{flags} --json").splitlines()[-1])


def test_it_prints_json_that_repeats_for_a_seed():
    flags = "--hero 5/5/5/5 --hero Halfling:5/3/3/9 --foe 12/0/0/4 --foe 12/0/0/4 --runs 200 --seed"
    found = figures(f"{flags} 1")
    assert found == figures(f"{flags} 1") != figures(f"{flags} 2")
    assert 0.5 < found["win_rate"] < 1
    assert [hero["name"] for hero in found["heroes"]] == ["Hero", "Halfling"]
    assert found["foes"] == [{"name": "Foe", "count": 2, "ratings": "12/0/0/4", "health": 32}]


def test_a_hero_has_the_sites_abilities_for_its_class_and_none_without_one():
    def rate(hero):
        return figures(f"--hero {hero} --foe 12/2/0/4 --runs 400")["win_rate"]

    assert rate("halfling:5/3/3/9") > rate("5/3/3/9") + 0.05
    Skill.objects.filter(key="dodge").update(rating="magic")
    assert rate("halfling:5/3/3/9") == rate("5/3/3/9")


def test_it_fits_named_foes_and_reports_in_words():
    text = forecast("--hero Rogue --hero half-giant --foe 'Bridge Troll' --fit hard --minutes 15 --runs 300")
    assert text.startswith("Fitted foes:\n  1 x Bridge Troll ")
    assert "assumed 30 seconds" in text and "Half-Giant" in text


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--hero 5/5/5", "not four ratings"),
        ("--hero Rogue:5/5/5/x", "not four ratings"),
        ("--hero Wizard:5/5/5/5", "no “Wizard”. The names are: Barbarian, Cleric"),
        ("--hero Wizard", "no “Wizard”"),
        ("--hero 0/0/0/0", "no health"),
        ("--hero Rogue --runs 0", "--runs must be from 1"),
        ("--hero Rogue --minutes 0", "--minutes must be from 1"),
        ("--hero Rogue " * 61, "60 heroes at most"),
    ],
)
def test_bad_flags_are_refused_with_the_reason(flags, reason):
    with pytest.raises(CommandError, match=reason):
        forecast(f"{flags} --foe 1/1/1/1")


def test_it_can_fit_and_forecast_as_the_site_does():
    found = figures("--hero Dwarf --hero Rogue --foe 'Cellar Rat' --foe 'Bridge Troll' --fit easy --paced")
    assert found["rooms"]["ordinary"] >= 0.95 and 28 <= found["rooms"]["minutes"] <= 42
    assert found["foes"][1]["ratings"] != "17/2/8/3"
