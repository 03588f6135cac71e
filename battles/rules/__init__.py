"""The GOBLIN battle, in plain Python. Live play and the forecast both run on it.

Starting      `start(Lineup(heroes, waves))` gives the first `BattleState` and its events. A hero or foe goes
              in as an `Entrant`; hand-picked foes are one `Wave` with `round=1`. A fighter's id is its
              index in `battle.fighters` and never changes. It is also the seat for `ENGINE.decider`
              and the owner of a die.
Playing       `ENGINE.choices` and `ENGINE.apply`. The kinds of action, in `choices.ACTION_KINDS`, are
                attack  args (target, actions to put into it)
                skill   args (index in the fighter's `actives`, then any target that it must include),
                        and the other targets are picked from the choice's options
                help    pick one ally from the choice's options (a house rule: `Lineup.help_allowed`)
                end     end the turn early
              A turn ends by itself when nothing is left to do, and frozen turns pass by themselves.
Real dice     Apply the move with `GivenDice(rolls so far)`. `RollNeeded` names the next die's owner and
              purpose ("defense"); nothing has been spent, so ask for it and apply the move again.
Bending       Each function in `bends` takes a battle and returns `(battle, events)` as `apply` does,
              or raises `IllegalMove` with the reason. So do the two in `nudges`.
Showing       `ENGINE.view` is the same for everyone and has no foe that is still to enter; only the
              facilitator may see `battle.waiting_waves()`. `events.Exchange` is an action's event, and
              `events.Bend` a facilitator's. `expected_results` says what to expect of a choice. The words
              for all of these are in `battles.wording`.
Suggesting    `tactics.suggest(battle, tactic, chance)` is a legal move for whoever is acting.
A day's uses  `battle.uses_spent()` of a session's last battle fills in the next `Entrant.uses_spent`.
"""

from battles.rules.actions import apply
from battles.rules.choices import choices
from battles.rules.events import Event
from battles.rules.lineup import Entrant, Group, Lineup, Wave
from battles.rules.state import BattleState, Fighter, Result
from battles.rules.turns import decider, start
from battles.rules.upgrades import UPGRADES
from battles.rules.view import BattleView, view
from tabletop.engine import Engine

ENGINE: Engine[BattleState, Event, BattleView] = Engine(
    name="battle",
    state_type=BattleState,
    event_type=Event,
    decider=decider,
    choices=choices,
    apply=apply,
    view=view,
    upgrades=UPGRADES,
)

__all__ = [
    "ENGINE",
    "BattleState",
    "BattleView",
    "Entrant",
    "Event",
    "Fighter",
    "Group",
    "Lineup",
    "Result",
    "Wave",
    "start",
]
