"""Positions laid out by hand, and stored as real tables for the tests of pages."""

from goblin_wars.rules import ENGINE
from tabletop import models, steps
from tabletop.engine import Move
from tests.goblin_wars.table import ANN, Table
from tests.tabletop.factories import dealt_table, reloaded

GUESTS = ["Ben", "Cat", "Dominika Wiśniewska", "Eve", "Fitzwilliam"]


def table_at(host, position):
    """The host has the first seat. Each other seat is a guest's, whose cookie is their nickname."""
    state = position.state
    table = dealt_table(host, *GUESTS[: len(state.players) - 1], slug="wars")
    steps.append(ENGINE, steps.latest(table.game_id), Move("lay_out"), state, position.events)
    models.Table.objects.filter(pk=table.pk).update(decider=position.decider, winner=state.winner)
    return reloaded(table)


def six_warlords():
    return Table(
        "warlock crazy 1S4 2a 3a 5a",
        "baron 1b 2b 3b 4b 5b 3c 4c 5c",
        "captain",
        "king shaman 1S2",
        "warrior 1c 2c",
        "general 4d",
        tokens=[2, 0, 3, 12, 1, 0],
        row="5d 5e 4S2 4e 4f",
    )


def big_fight():
    """Ben has attacked the Warlock with everyone, and the Warlock has four Kills to take."""
    table = six_warlords()
    table.state.turn = 1
    army = "baron 1b 2b 3b 4b 5b 3c 4c 5c"
    table.act("combat", ANN, cards=army, rolls=[1, 1, 2, 1, 5, 6, 4, 6, 6, 4, 6, 3, 5, 6])
    return table.play("lose", 0, cards="1b")
