"""The rules of Goblin Rush, a game by Matthew Baldwin, published by Team Custard Kraken."""

from goblin_rush.rules.events import Event
from goblin_rush.rules.state import State
from goblin_rush.rules.turns import apply, choices, decider
from goblin_rush.rules.view import View, view
from tabletop.engine import Engine

ENGINE: Engine[State, Event, View] = Engine(
    name="rush",
    state_type=State,
    event_type=Event,
    decider=decider,
    choices=choices,
    apply=apply,
    view=view,
)
