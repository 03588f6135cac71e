"""Opening a table and filling it. Whatever is given a table expects it to be locked by `changing`."""

import re
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.text import tidy
from accounts.tokens import unused_code
from tabletop.engine import IllegalMove
from tabletop.games import Bot, CardGame, Option
from tabletop.models import Seat, Table
from tabletop.models.tables import NICKNAME_LENGTH
from tabletop.steps import StaleStep
from tabletop.tables.people import Visit
from tabletop.tables.play import deal

MOST_OPEN_TABLES = 30
# A table left alone for this long no longer counts as open, so old games never shut their host out.
OPEN_FOR = timedelta(days=1)
# The table's own words for people. "You won" must mean the reader.
MISLEADING = re.compile(r"\W*(you|your|yours|(the )?host|a former player|nobody)\W*|.*\(bot\)", re.IGNORECASE)
BOT_NAMES = ("Snag", "Nettle", "Mulch", "Pickle", "Gristle", "Wort", "Burr", "Tadge")


@transaction.atomic
def open_table(
    host: User, rules: CardGame[Any, Any, Any], opening: str = "", against: Bot | None = None
) -> Table:
    """With a bot to play `against`, the other seats are filled and the cards dealt."""
    User.objects.select_for_update(no_key=True).get(pk=host.pk)
    unfinished = host.tables.filter(Q(game=None) | Q(decider__isnull=False))
    if opening and (table := unfinished.filter(opening=opening).first()):
        return table
    if unfinished.filter(changed_at__gt=timezone.now() - OPEN_FOR).count() >= MOST_OPEN_TABLES:
        raise IllegalMove(
            f"You have {MOST_OPEN_TABLES} tables open, which is the limit. Finish or close one of them first."
        )
    table = _new_table(kind=rules.slug, host=host, opening=opening)
    _add_seat(table, user=host)
    if against:
        while len(table.players) < rules.quick_seats:
            add_bot(table, against)
        deal(table)
        table.save()
    return table


def open_rematch(visit: Visit) -> Table:
    """The same players and options, dealt at once, with no bot in a person's seat. It is opened only once."""
    old = visit.table
    if not old.is_over:
        raise IllegalMove("Finish this game first.")
    if old.rematch is None:
        seen = old.host_seen_at or old.created_at
        table = _new_table(
            kind=old.kind, host=old.host, options=old.options, pace=old.pace, host_seen_at=seen
        )
        for seat in old.players:
            _add_seat(table, user=seat.user, guest=seat.guest, bot=seat.bot, nickname=seat.nickname)
        deal(table)
        table.save()
        old.rematch = table
    return old.rematch


def sit(visit: Visit, nickname: str) -> None:
    table, person = visit.table, visit.person
    if visit.seat:
        raise StaleStep
    _require_room(table)
    if person.user:
        _add_seat(table, user=person.user)
    else:
        _add_seat(table, guest=person.guest, nickname=_checked_nickname(table, nickname))


def add_bot(table: Table, bot: Bot) -> None:
    _require_room(table)
    taken = {seat.nickname for seat in table.players}
    _add_seat(table, bot=bot.key, nickname=next(name for name in BOT_NAMES if name not in taken))


def unseat(table: Table, seat: Seat) -> None:
    require_waiting(table)
    table.players.remove(seat)
    seat.delete()


def set_option(table: Table, option: Option, on: bool) -> None:
    require_waiting(table)
    if on and option.most_seats and len(table.players) > option.most_seats:
        raise IllegalMove(f"“{option.label}” is for {option.most_seats} players at most. Free a seat first.")
    table.options = sorted({*table.options, option.key} if on else {*table.options} - {option.key})


def hand_over(table: Table, seat: Seat, *, to_bot: bool) -> None:
    if not table.is_playing or seat.away == to_bot:
        raise StaleStep
    seat.away = to_bot
    seat.save(update_fields=["away"])


def require_waiting(table: Table) -> None:
    if not table.is_waiting:
        raise IllegalMove("The cards have already been dealt.")


def _require_room(table: Table) -> None:
    require_waiting(table)
    if table.is_full:
        raise IllegalMove("Every seat is taken. You can stay and watch.")


def _checked_nickname(table: Table, typed: str) -> str:
    nickname = tidy(typed)
    if not nickname:
        raise IllegalMove("Type a nickname, so that the others know who you are.")
    if len(nickname) > NICKNAME_LENGTH:
        raise IllegalMove(f"A nickname may have {NICKNAME_LENGTH} characters. That one has {len(nickname)}.")
    if MISLEADING.fullmatch(nickname):
        raise IllegalMove(f"The nickname “{nickname}” would confuse the other players. Choose another.")
    if nickname.casefold() in {seat.name.casefold() for seat in table.players}:
        raise IllegalMove(f"Someone here is already called {nickname}. Choose another nickname.")
    return nickname


def _new_table(**fields: Any) -> Table:
    return Table.objects.create(code=unused_code(Table.objects.all()), **fields)


def _add_seat(table: Table, **fields: Any) -> None:
    position = table.players[-1].position + 1 if table.players else 0
    table.players.append(Seat.objects.create(table=table, position=position, **fields))


def close_table(table: Table) -> None:
    require_waiting(table)
    table.delete()
