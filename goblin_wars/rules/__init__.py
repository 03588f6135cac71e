"""The rules of Goblin Wars, a card game by Edmund Proctor. Plain Python."""

from goblin_wars.rules.events import Event
from goblin_wars.rules.play import apply, choices, decider
from goblin_wars.rules.state import State
from goblin_wars.rules.view import View, view
from tabletop.engine import Engine

ENGINE: Engine[State, Event, View] = Engine("wars", State, Event, decider, choices, apply, view)
