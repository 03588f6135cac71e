"""Stored games at a chosen moment, for the tests of pages."""

from tabletop import steps
from tabletop.engine import Move
from tabletop.models import Table
from goblin_wars.rules import ENGINE
from tests.tabletop.factories import dealt_table, reloaded

GUESTS = ["Ben", "Cat", "Dominika Wiśniewska", "Eve", "Fitzwilliam"]


def table_at(host, history):
    """A table where the host has the first seat and guests the rest, after these (state, events) steps."""
    table = dealt_table(host, *GUESTS[: len(history[-1][0].players) - 1], slug="wars")
    step = steps.latest(table.game_id)
    for state, events in history:
        step = steps.append(ENGINE, step, Move("test"), state, events)
    Table.objects.filter(pk=table.pk).update(decider=ENGINE.decider(state), winner=state.winner)
    return reloaded(table)
