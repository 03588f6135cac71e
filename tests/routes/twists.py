from battles.twists import Moment, Twist, TwistKind
from tests.battles.playing import start
from tests.routes import FACILITATOR, MEMBERS, Rule

TWISTS = (Twist(TwistKind.PREDICTIONS), Twist(TwistKind.HUDDLE, Moment(word=True)))


def twisted_battle(cast):
    return [cast.workshop.pk, start(cast, twists=TWISTS).pk]


RULES = [
    Rule(
        "battle_twists",
        FACILITATOR,
        twisted_battle,
        kind="get",
        data={"twist": "1", "order": "start", "leave": "", "unattended": ""},
    ),
    Rule(
        "battle_say",
        MEMBERS,
        twisted_battle,
        kind="post",
        data={"hero": "0", "guess": "wallop", "asked": "", "answer": "", "gets_up": "", "words": ""},
    ),
]
