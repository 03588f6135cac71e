import msgspec

from battles.pacing import Offer, OfferKind, Plan, Terms
from battles.pacing.advice import Reason
from battles.play.nudging import Offered
from battles.rules.nudges import Nudge
from battles.rules.state import NudgeKind
from tests.battles.forecast.scene import setup_form, started_battle
from tests.battles.playing import start
from tests.routes import FACILITATOR, Rule, workshop


def wishes(cast):
    fields = {"fit_difficulty": "hard", "fit_minutes": "20", "fit_progress": "", "fitted": "", "lift": "on"}
    return setup_form(cast, tactic="weakest", **fields)


def nudge_on_offer(cast):
    battle = start(cast, plans=[Plan(Terms(), margin=0.2)], nudging="offered")
    offer = Offer(OfferKind.NUDGE, Reason.LATE, 30, 20, nudge=Nudge(NudgeKind.FLEES, (3,)))
    battle.offer = msgspec.json.encode(Offered(offer, number=1, exchanges=0)).decode()
    battle.save(update_fields=["offer"])
    return [cast.workshop.pk, battle.pk]


RULES = [
    Rule(
        "battle_nudge", FACILITATOR, nudge_on_offer, "post", {"offer": "1", "answer": "accept", "nudging": ""}
    ),
    Rule("setup_forecast", FACILITATOR, workshop, kind="post", data=wishes),
    Rule("setup_fit", FACILITATOR, workshop, kind="post", data=wishes),
    Rule(
        "battle_forecast", FACILITATOR, lambda cast: [cast.workshop.pk, started_battle(cast).pk], kind="get"
    ),
]
