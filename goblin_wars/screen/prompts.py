"""What the banner says: what the decider is being asked, or why the game ended."""

from goblin_wars.rules.challenges import DRAW_PRIZE, WINNERS_PRIZE
from goblin_wars.rules.recruiting import shortfall
from goblin_wars.rules.state import ROUND_LIMIT, Challenge, Ending, Fight, Phase
from goblin_wars.rules.view import View
from goblin_wars.screen.words import count
from tabletop.games import Scene

CHALLENGE_STAKES = (
    f"One die each, plus a secret stake. The winner takes {count(WINNERS_PRIZE, 'token')}. "
    f"The loser gives up a Goblin, or is out. A tie pays you {count(DRAW_PRIZE, 'token')}."
)
DOING = {
    Phase.RECRUIT: "They may recruit.",
    Phase.PICK: "They are choosing a recruit.",
    Phase.PAY: "They may pay for their recruit.",
    Phase.ACT: "They may attack, challenge or wait.",
    Phase.LOSSES: "They are choosing their losses.",
    Phase.REGENERATE: "They may bring a Goblin back.",
    Phase.ANSWER: "They are answering a Challenge.",
    Phase.STAKE: "They are choosing a secret stake.",
    Phase.SACRIFICE: "They may give up a Goblin to stay in.",
    Phase.OVER: "",
}


def banner(scene: Scene) -> dict[str, str]:
    view: View = scene.view
    if not scene.choices:
        return {"prompt": DOING[view.phase], "ending": _ending(view)}
    heading, prompt = _question(scene)
    return {"heading": heading, "prompt": prompt}


def price_of_attempt(view: View) -> int:
    assert view.attempt is not None and view.attempt.roll is not None
    return shortfall(view.cards[view.attempt.card], view.attempt.roll)


def kills_against(view: View) -> int:
    fight = view.clash
    assert isinstance(fight, Fight)
    return (fight.defender if view.seat == fight.attacker.seat else fight.attacker).kills


def _question(scene: Scene) -> tuple[str, str]:
    view: View = scene.view
    match view.phase:
        case Phase.RECRUIT if scene.choices[0].kind == "turn":
            return "Your turn", "First, try to recruit a Goblin."
        case Phase.RECRUIT:
            return "Your turn", "There is no card to turn, but you may still recruit."
        case Phase.PICK:
            return "Your turn", "Pick a face-up Goblin, and roll higher than its value."
        case Phase.PAY:
            return "Your turn", f"Your roll is {price_of_attempt(view)} short. Each token adds 1."
        case Phase.ACT:
            return "Your turn", "Pick a fight, or end your turn."
        case Phase.LOSSES:
            return f"{count(kills_against(view), 'Kill')} against you", "Choose what you lose."
        case Phase.REGENERATE:
            return "Regeneration", "Bring back one Goblin that you just lost."
        case Phase.ANSWER:
            return f"{scene.names[view.turn]} challenges you", CHALLENGE_STAKES
        case Phase.STAKE:
            assert isinstance(view.clash, Challenge)
            return "Your stake", f"{scene.names[view.clash.defender.seat]} has accepted your Challenge."
    return "You lost the Challenge", "Give up a Goblin to stay in."


def _ending(view: View) -> str:
    if view.ending is None:
        return ""
    if view.ending is Ending.LAST_LEADER:
        if view.winner is None:
            return "The last Leaders fell together."
        return f"{view.leader(view.winner).name} is the last Leader standing."
    cause = (
        "Time was called" if view.ending is Ending.TIME_CALLED else f"All {ROUND_LIMIT} rounds were played"
    )
    armies = sorted((player.goblins for player in view.players if not player.out), reverse=True)
    if view.winner is None:
        return f"{cause}, with Goblins and tokens level."
    return f"{cause}, and " + ("tokens broke the tie." if armies[0] == armies[1] else "most Goblins wins.")
