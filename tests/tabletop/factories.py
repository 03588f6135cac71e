"""Tables, made as the site makes them. They play Goblin Rush unless told otherwise."""

from importlib import import_module

from tabletop.games import GAMES
from tabletop.models import Table
from tabletop.tables import play, seating
from tabletop.tables.changes import changing
from tabletop.tables.people import Person, Visit


def waiting_table(host, *others, slug="rush", bots=0):
    """Each of the others is an account, or a guest's nickname, which is also that guest's cookie."""
    import_module(f"goblin_{slug}.starter").install()
    with changing(seating.open_table(host, GAMES[slug]).pk) as table:
        for other in others:
            person = Person(None, other) if isinstance(other, str) else Person(other)
            seating.sit(Visit(table, person), str(other))
        for _ in range(bots):
            seating.add_bot(table, table.rules.bots[-1])
    return reloaded(table)


def dealt_table(host, *others, **details):
    with changing(waiting_table(host, *others, **details).pk) as table:
        play.deal(table)
    return reloaded(table)


def finished_table(host, *others, **details):
    with changing(dealt_table(host, *others, **details).pk) as table:
        play.call_time(table)
    return reloaded(table)


def reloaded(table):
    return Table.objects.get(pk=table.pk)
