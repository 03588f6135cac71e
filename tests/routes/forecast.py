from tests.battles.forecast.scene import setup_form, started_battle
from tests.routes import FACILITATOR, Rule, workshop


def wishes(cast):
    fields = {"fit_difficulty": "hard", "fit_minutes": "20", "fit_progress": "", "fitted": "", "lift": "on"}
    return setup_form(cast, tactic="weakest", **fields)


RULES = [
    Rule(
        "battle_nudge",
        FACILITATOR,
        lambda cast: [cast.workshop.pk, started_battle(cast).pk],
        kind="post",
        data={"offer": "1", "answer": "accept", "nudging": ""},
    ),
    Rule("setup_forecast", FACILITATOR, workshop, kind="post", data=wishes),
    Rule("setup_fit", FACILITATOR, workshop, kind="post", data=wishes),
    Rule(
        "battle_forecast", FACILITATOR, lambda cast: [cast.workshop.pk, started_battle(cast).pk], kind="get"
    ),
]
