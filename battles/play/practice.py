"""A practice battle: one hero against two dummies that play themselves. It pays and spends nothing."""

from django.db import transaction
from django.templatetags.static import static

from battles import rules
from battles.models import Battle
from battles.play.enlisting import end_practices
from battles.play.lineup import hero_entrants
from characters.heroes import Hero
from characters.rules.ratings import Ratings
from crystals.ledger import lock
from tabletop import steps

# With the dummies' poor defense, this much health for each of the hero's actions lasts about two turns.
HEALTH_AN_ACTION = 12


@transaction.atomic
def start_practice(hero: Hero) -> Battle:
    """It takes the place of the player's last one."""
    membership, ratings = hero.membership, hero.ratings
    lock(membership)
    end_practices([membership.pk])
    dummy = rules.Entrant(
        "Straw Dummy",
        Ratings(attack=ratings.defense, defense=max(0, ratings.attack - 4), magic=max(0, ratings.magic - 4)),
        health=HEALTH_AN_ACTION * ratings.actions,
        kind="Practice",
        art=static("battles/emblems/straw-dummy.svg"),
    )
    lineup = rules.Lineup(
        hero_entrants([hero]), (rules.Wave((rules.Group(dummy, 2),)),), skills_unlocked=True
    )
    return Battle.objects.create(
        workshop_id=membership.workshop_id,
        game=steps.begin(rules.ENGINE, *rules.start(lineup)),
        name="Practice battle",
        practice_of=membership,
        foes_play_themselves=True,
    )
