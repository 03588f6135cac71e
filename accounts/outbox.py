"""The one queue that all mail goes through. It is stored, so a restart loses nothing.

A letter is claimed in a transaction before it is sent, so several workers never send it twice, and together
they keep to one rate. Only a crash in mid-send can double a message.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.mail.backends.base import BaseEmailBackend
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from accounts import mail
from accounts.models import Letter, User

State = Letter.State
KEEPS_TRYING = timedelta(days=3)
# The waits between tries, in minutes. The last is repeated.
RETRY_MINUTES = (1, 2, 5, 15, 60)
# A letter that was claimed this long ago was being sent by a process that has died.
CLAIM_LASTS = timedelta(minutes=10)
RECORD_KEPT = timedelta(days=30)
CLAIMING_LOCK = 0x60B12


def queue(
    to: str,
    template: str,
    context: dict[str, Any],
    *,
    user: User | None = None,
    headers: dict[str, str] | None = None,
    lasts: timedelta = KEEPS_TRYING,
) -> Letter:
    now, text = timezone.now(), render_to_string(template, context)
    return Letter.objects.create(
        user=user, to=to, text=text, headers=headers or {}, due_at=now, expires_at=now + lasts
    )


def send_ahead(server: BaseEmailBackend, user: User, template: str, context: dict[str, Any]) -> None:
    """For a link that someone is waiting for: it skips the line. Raises MailError if it will never go."""
    with transaction.atomic():
        letter = queue(user.email, template, context, user=user, lasts=timedelta(hours=1))
        _mark_claimed(letter)
    failure = _send(server, letter)
    if isinstance(failure, mail.AddressRefused):
        raise failure


def send_due(
    letters: QuerySet[Letter] | None = None,
    should_stop: Callable[[], bool] = lambda: False,
    revise: Callable[[Letter], Letter | None] = lambda letter: letter,
) -> None:
    """Send what is due, of these letters or of all, until the rate is used up or `should_stop` says so.

    `revise` has the last word on each letter: it gives what to send, or None once it has deleted it.
    """
    letters = Letter.objects.all() if letters is None else letters
    if not (due(letters).exists() and has_room()):
        return
    try:
        with mail.mail_server() as server:
            while letter := _claim(letters):
                revised = revise(letter)
                failure = _send(server, revised) if revised else None
                if failure and not isinstance(failure, mail.AddressRefused | mail.NotNow):
                    raise failure
                if should_stop():
                    break
    except mail.MailError as failure:
        # The trouble is the server's, so the others would fail in the same way.
        waiting = due(letters).filter(state=State.WAITING)
        for tries in set(waiting.values_list("tries", flat=True)):
            waiting.filter(tries=tries).update(**_postponed(tries, failure))


def due(letters: QuerySet[Letter]) -> QuerySet[Letter]:
    now = timezone.now()
    return letters.filter(state__in=[State.WAITING, State.SENDING], due_at__lte=now, expires_at__gt=now)


def has_room() -> bool:
    last_minute = Letter.objects.filter(tried_at__gt=timezone.now() - timedelta(minutes=1))
    return last_minute.count() < settings.MAIL_PER_MINUTE


def clear_old() -> None:
    now = timezone.now()
    unsent = Letter.objects.filter(state__in=[State.WAITING, State.SENDING], expires_at__lte=now)
    unsent.filter(cause="").update(cause="The site was not running for long enough to send it.")
    unsent.update(**_ended(State.FAILED))
    Letter.objects.filter(expires_at__lt=now - RECORD_KEPT).delete()


@transaction.atomic
def _claim(letters: QuerySet[Letter]) -> Letter | None:
    # SQLite's transactions already take turns.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [CLAIMING_LOCK])
    letter = due(letters).order_by("due_at", "pk").first() if has_room() else None
    if letter:
        _mark_claimed(letter)
    return letter


def _mark_claimed(letter: Letter) -> None:
    now = timezone.now()
    Letter.objects.filter(pk=letter.pk).update(state=State.SENDING, tried_at=now, due_at=now + CLAIM_LASTS)


def _send(server: BaseEmailBackend, letter: Letter) -> mail.MailError | None:
    row = Letter.objects.filter(pk=letter.pk)
    try:
        mail.deliver(server, letter.to, letter.text, letter.headers)
    except mail.MailError as failure:
        is_final = isinstance(failure, mail.AddressRefused)
        row.update(**_postponed(letter.tries, failure) | (_ended(State.FAILED) if is_final else {}))
        return failure
    row.update(**_ended(State.SENT), cause="")
    return None


def _postponed(tries: int, failure: mail.MailError) -> dict[str, Any]:
    wait = timedelta(minutes=RETRY_MINUTES[min(tries, len(RETRY_MINUTES) - 1)])
    return {
        "state": State.WAITING,
        "tries": F("tries") + 1,
        "due_at": timezone.now() + wait,
        "cause": str(failure),
    }


def _ended(state: Letter.State) -> dict[str, Any]:
    """Its text may hold a secret link, and someone's words."""
    return {"state": state, "to": "", "text": "", "headers": {}}
