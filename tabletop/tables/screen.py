"""What one screen shows of a table. The game's part is drawn from that seat's view and nothing else."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import Truncator

from tabletop import steps
from tabletop.games import Scene
from tabletop.models.tables import NICKNAME_LENGTH, Pace, Seat
from tabletop.tables import deeds
from tabletop.tables.changes import screen_version
from tabletop.tables.people import Visit, host_is_gone, is_overdue
from tabletop.tables.play import only_bots_are_left

# Enough for a whole round at a full table, so that a player can be told what they missed.
STEPS_IN_THE_LOG = 48
LONGEST_NAME = 24


@dataclass(frozen=True)
class SeatRow:
    seat: Seat
    is_mine: bool
    is_host: bool
    is_out: bool
    may_unseat: bool
    may_hand_over: bool
    may_move: bool = False


def screen_context(visit: Visit) -> dict[str, Any]:
    table, rules = visit.table, visit.table.rules
    context: dict[str, Any] = {
        "table": table,
        "rules": rules,
        "visit": visit,
        "screen_version": screen_version(table),
        "host_is_gone": host_is_gone(table),
        "options": [(option, option.key in table.options) for option in rules.options],
    }
    return context | (_waiting_room(visit) if table.game_id is None else _game(visit, table.game_id))


def _waiting_room(visit: Visit) -> dict[str, Any]:
    table = visit.table
    return {
        "rows": _rows(visit, out=[]),
        "free_seats": range(table.rules.most_seats(table.options) - len(table.players)),
        "last_deed": deeds.sentence(visit, table.deeds[-1]) if table.deeds and table.deeds[-1]["by"] else "",
        "may_deal": len(table.players) >= table.rules.seat_counts[0],
        "nickname_length": NICKNAME_LENGTH,
    }


def _game(visit: Visit, game_id: int) -> dict[str, Any]:
    table, rules, engine = visit.table, visit.table.rules, visit.table.rules.engine
    step = steps.latest(game_id)
    state = engine.load_state(step.state)
    # The table's row was read first, and a move may have landed since: the step is the truth.
    table.decider = engine.decider(state)
    table.winner = rules.winner(state) if table.decider is None else None
    my_decision = visit.seat is not None and visit.place == table.decider and not visit.seat.away
    recent = [past for past in steps.recent(game_id, STEPS_IN_THE_LOG) if past.number <= step.number]
    scene = Scene(
        view=engine.view(state, visit.place),
        seat=visit.place,
        names=[Truncator(seat.name).chars(LONGEST_NAME) for seat in table.players],
        choices=engine.choices(state) if my_decision else [],
        recent=[engine.load_events(past.events) for past in recent],
        step=step.number,
    )
    told = [rules.narrate(events, scene.view, scene.names) for events in scene.recent]
    rows = _rows(visit, out=[place for place in range(len(table.players)) if rules.is_out(state, place)])
    waited_on = rows[table.decider] if table.decider is not None and is_overdue(table) else None
    return {
        **rules.present(scene),
        "scene": scene,
        "log": _log(visit, {past.number: lines for past, lines in zip(recent, told, strict=True)}),
        "may_skip": visit.takes_part and not table.skipping and only_bots_are_left(table, state),
        "rows": rows,
        "my_row": None if visit.place is None else rows[visit.place],
        "overdue_row": waited_on if waited_on and not waited_on.seat.is_automatic else None,
        "paces": Pace.choices if any(seat.is_automatic for seat in table.players) else [],
    }


def _log(visit: Visit, told: dict[int, list[str]]) -> list[tuple[str, list[str]]]:
    """The moves with what else people did between them, the latest first."""
    entries = {(number, -1): (str(number), lines) for number, lines in told.items() if lines}
    for entry in visit.table.deeds:
        if entry["after"] >= min(told) - 1:
            line = deeds.sentence(visit, entry)
            entries[entry["after"], entry["number"]] = (f"deed-{entry['number']}", [line])
    return [entries[moment] for moment in sorted(entries, reverse=True)]


def _rows(visit: Visit, out: list[int]) -> list[SeatRow]:
    table = visit.table
    return [
        SeatRow(
            seat=seat,
            is_mine=seat == visit.seat,
            is_host=table.is_hosts(seat),
            is_out=place in out,
            may_unseat=visit.may_unseat(seat),
            may_hand_over=table.is_playing and place not in out and visit.may_hand_over(seat),
            may_move=visit.may_move(seat),
        )
        for place, seat in enumerate(table.players)
    ]
