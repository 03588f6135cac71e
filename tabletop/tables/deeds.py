"""What people did to a table besides playing, kept so that the log can say who did it."""

from enum import StrEnum
from typing import Any

from tabletop import steps
from tabletop.models import Seat, Table
from tabletop.tables.people import Visit

MOST_KEPT = 50
BEFORE_THE_DEAL = -1


class Deed(StrEnum):
    RULE_ON = "rule_on"
    RULE_OFF = "rule_off"
    DEALT = "dealt"
    TO_BOT = "to_bot"
    FROM_BOT = "from_bot"
    SEAT_MOVED = "seat_moved"
    CALLED_TIME = "called_time"
    SKIPPED = "skipped"


SENTENCES = {
    Deed.RULE_ON: "{who} switched on the house rule “{rule}”.",
    Deed.RULE_OFF: "{who} switched off the house rule “{rule}”.",
    Deed.DEALT: "{who} dealt the cards.",
    Deed.TO_BOT: "{who} let a bot play for {whom}.",
    Deed.FROM_BOT: "{who} gave the seat back to {whom}.",
    Deed.SEAT_MOVED: "{who} moved the seat of {whom} to another device.",
    Deed.CALLED_TIME: "{who} called time.",
    Deed.SKIPPED: "{who} skipped to the result.",
}
OF_ONES_OWN_SEAT = {
    Deed.TO_BOT: "{who} let a bot take over.",
    Deed.FROM_BOT: "{who} took over from the bot.",
    Deed.SEAT_MOVED: "{who} moved to another device.",
}


def doer(visit: Visit) -> int | None:
    """A seat's id, or None for the host, who need not have one. No name is kept."""
    return None if visit.is_host or visit.seat is None else visit.seat.pk


def note(table: Table, deed: Deed, by: int | None, seat: Seat | None = None, rule: str = "") -> None:
    """Call it first, under the table's lock: if the deed is then refused, the note goes with it."""
    after = BEFORE_THE_DEAL if table.game_id is None else steps.latest(table.game_id).number
    number = table.deeds[-1]["number"] + 1 if table.deeds else 0
    entry = {"number": number, "after": after, "deed": deed, "by": by, "seat": seat and seat.pk, "rule": rule}
    table.deeds = [*table.deeds, entry][-MOST_KEPT:]


def sentence(visit: Visit, entry: dict[str, Any]) -> str:
    table = visit.table
    seats = {seat.pk: seat for seat in table.players}
    if entry["by"] is None:
        actor = next((seat for seat in table.players if table.is_hosts(seat)), None)
        who = "You" if visit.is_host else actor.name if actor else "The host"
    else:
        actor = seats.get(entry["by"])
        who = "A former player" if actor is None else "You" if actor == visit.seat else actor.name
    subject = seats.get(entry["seat"])
    whom = "a former player" if subject is None else "you" if subject == visit.seat else subject.name
    rule = next((option.label for option in table.rules.options if option.key == entry["rule"]), "")
    sentences = OF_ONES_OWN_SEAT if subject and subject == actor else SENTENCES
    return sentences[entry["deed"]].format(who=who, whom=whom, rule=rule)
