"""The decider's buttons, with their odds and their warnings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.text import capfirst

from goblin_wars.bots.position import worth
from goblin_wars.rules.cards import ZAP_VALUE, Kind
from goblin_wars.rules.challenges import WINNERS_PRIZE
from goblin_wars.rules.fights import forced_losses, kills_on
from goblin_wars.rules.state import DIE, Attack, Fight, Phase
from goblin_wars.rules.view import View
from goblin_wars.screen.prompts import kills_against, price_of_attempt
from goblin_wars.screen.words import ATTACK_NAMES, card_names, count, name_and_value
from tabletop.engine import Choice
from tabletop.games import Scene

NO_GOBLIN_TO_SPARE = "You have no Goblin to give up: lose this Challenge and you are out."
PLAIN_LABELS = {
    "turn": "Turn a card",
    "let_go": "Let it go",
    "pass": "End turn",
    "leave": "Bring nobody back",
    "refuse": "Refuse, and pay 1 token",
    "fall": "Give up the game",
}


@dataclass(frozen=True)
class Button:
    key: str
    label: str
    primary: bool = False
    # Why it risks the Leader. The player is asked to confirm.
    warning: str = ""


@dataclass(frozen=True)
class Plan:
    """A move that is put together before it is sent: board.js shows the one for the mode and rival chosen."""

    choice: Choice
    mode: str
    label: str
    hint: str
    target: int | None = None
    # The cards ticked to begin with, and those lost without a choice.
    preset: Sequence[int] = ()
    doomed: Sequence[int] = ()
    # For each of the choice's options, the sides of the die that Kill.
    sixths: Sequence[int] = ()
    warning: str = ""
    # In Combat a Leader is in danger when fewer Goblins than this go along.
    escort: int | None = None


@dataclass
class Controls:
    buttons: list[Button] = field(default_factory=list)
    stakes: list[Button] = field(default_factory=list)
    plans: list[Plan] = field(default_factory=list)
    # The key that choosing each of these cards sends.
    cards: dict[int, str] = field(default_factory=dict)
    # The Shaman's, one for each rival. They wait in a sheet, as a row of them would cover the hand.
    steals: list[Button] = field(default_factory=list)

    @property
    def modes(self) -> list[str]:
        return list(dict.fromkeys(plan.mode for plan in self.plans))

    @property
    def targets(self) -> set[int]:
        return {plan.target for plan in self.plans if plan.target is not None}

    @property
    def tickable(self) -> set[int]:
        return {card for plan in self.plans for card in plan.choice.options}


def controls(scene: Scene) -> Controls:
    view: View = scene.view
    found = Controls()
    for choice in scene.choices:
        if choice.kind in ("recruit", "sacrifice"):
            found.cards[choice.args[0]] = choice.key
        elif choice.kind in ("accept", "stake"):
            # Once a Challenge can no longer be avoided, asking to confirm it would only nag.
            risky = choice.kind == "accept" and not view.hand
            found.stakes.append(Button(choice.key, str(choice.args[0]), warning=NO_GOBLIN_TO_SPARE * risky))
        elif choice.kind == "steal":
            found.steals.append(_button(view, choice, scene.names))
        elif choice.kind == "lose":
            found.plans.append(_losses(view, choice))
        elif choice.kind == "challenge":
            found.plans.append(_challenge(view, choice, scene.names[choice.args[0]]))
        elif choice.kind in ATTACK_NAMES:
            found.plans.append(_attack(view, choice, scene.names[choice.args[0]]))
        else:
            found.buttons.append(_button(view, choice, scene.names))
    return found


def _button(view: View, choice: Choice, names: Sequence[str]) -> Button:
    match choice.kind:
        case "steal":
            return Button(choice.key, f"Steal from {names[choice.args[0]]}")
        case "skip":
            return Button(choice.key, "Skip recruiting" if view.phase is Phase.RECRUIT else "Recruit nobody")
        case "regenerate":
            return Button(choice.key, f"Bring back {name_and_value(view, choice.args[0])}", primary=True)
        case "pay":
            return Button(choice.key, f"Pay {count(price_of_attempt(view), 'token')}", primary=True)
    warning = "Your Leader will fall, and you will be out." if choice.kind == "fall" else ""
    return Button(choice.key, PLAIN_LABELS[choice.kind], choice.kind == "turn", warning)


def _attack(view: View, choice: Choice, name: str) -> Plan:
    attack, target = Attack(choice.kind), choice.args[0]
    me, rival, mode = view.players[view.turn], view.players[target], ATTACK_NAMES[attack]
    sixths = [kills_on(view.cards[card], attack) for card in choice.options]
    if attack is Attack.COMBAT:
        dice = rival.goblins + 1
        hint = f"{name} fights back with {count(dice, 'card')}."
        if me.tokens:
            hint += " Your tokens help only if your Leader goes."
        preset = view.hand or choice.options
        return Plan(choice, mode, f"Attack {name}", hint, target, preset, (), sixths, escort=dice - me.tokens)
    shooters = min(rival.goblins, sum(card.missile is not None for card in view.unseen()))
    hint = "Only Missile Goblins shoot back." if shooters else "Nobody can shoot back."
    if view.leader(target).kind is Kind.WARRIOR:
        hint += " The Warrior himself cannot be hit."
        hint += "" if rival.goblins else " He is alone, so this can kill nobody."
    if attack is Attack.MISSILE:
        return Plan(choice, mode, f"Shoot at {name}", hint, target, choice.options, (), sixths)
    warning = "A shot back could kill your Leader, and you would be out." * (shooters > me.tokens)
    return Plan(
        choice,
        mode,
        f"Zap {name}",
        f"Zap Kills on 1 to {ZAP_VALUE}: expect {ZAP_VALUE / DIE:.1f} Kills. {hint}",
        target,
        warning=warning,
    )


def _challenge(view: View, choice: Choice, name: str) -> Plan:
    target = choice.args[0]
    hint = f"One die each, plus stakes. The winner takes {WINNERS_PRIZE} tokens. The loser gives up a Goblin."
    if view.players[target].tokens:
        hint += f" {name} may pay you 1 to refuse."
    warning = "" if view.hand else NO_GOBLIN_TO_SPARE
    return Plan(choice, "Challenge", f"Challenge {name}", hint, target, warning=warning)


def _losses(view: View, choice: Choice) -> Plan:
    fight, tokens = view.clash, choice.args[0]
    assert isinstance(fight, Fight)
    kills = kills_against(view) - tokens
    exposed = fight.attacker.table if view.seat == fight.attacker.seat else view.hand
    doomed = forced_losses(view.cards, exposed, kills)
    costs = [f"spend {count(tokens, 'token')}"] * bool(tokens)
    costs += [f"lose {count(min(kills, len(exposed)), 'Goblin')}"] * bool(kills and exposed)
    hint = f"{card_names(view, doomed)} must go." if doomed else ""
    fatal = kills > len(exposed)
    weakest = sorted(choice.options, key=lambda card: worth(view.cards[card]))
    return Plan(
        choice,
        mode=count(tokens, "token").capitalize(),
        label="Lose your Leader" if fatal else str(capfirst(" and ".join(costs))),
        hint=hint if kills else "Each token cancels one Kill.",
        preset=weakest[: choice.least],
        doomed=doomed,
        warning="That leaves a Kill for your Leader, and you will be out." * fatal,
    )
