"""The mail queue, against a real mail server."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import outbox
from accounts.models import Letter
from tests.racing import race

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as moved:
        yield lambda **length: moved.shift(timedelta(**length))


def queue(*names):
    link = {"url": "the secret link"}
    return [outbox.queue(f"{name}@example.edu", "accounts/mail/new_password.txt", link) for name in names]


def received(smtp):
    return [message["To"].partition("@")[0] for message in smtp.messages]


def test_a_long_list_goes_at_the_set_rate_and_leaves_no_text_behind(smtp, settings, clock):
    settings.MAIL_PER_MINUTE = 2
    queue(*"abcde")
    counts = []
    for seconds in (0, 30, 31, 61):
        clock(seconds=seconds)
        outbox.send_due()
        counts.append(len(smtp.messages))
    assert counts == [2, 2, 4, 5] and received(smtp) == list("abcde")
    assert set(Letter.objects.values_list("state", "to", "text")) == {("sent", "", "")}


@pytest.mark.parametrize(
    ("where", "answer", "cause", "is_retried"),
    [
        ("refusals", "550 5.1.1 No such mailbox", "refused this address", False),
        ("rejections", "554 5.6.0 Looks like spam: the secret link", "refused the message (code 554)", False),
        ("refusals", "451 4.7.500 Server busy", "limiting how fast", True),
        ("rejections", "450 4.4.2 Submission rate exceeded", "limiting how fast", True),
        ("refusals", "550 5.7.54 Unable to relay", "will not relay", True),
    ],
)
def test_one_failure_blocks_nobody_and_has_its_true_cause(
    smtp, clock, caplog, where, answer, cause, is_retried
):
    getattr(smtp, where)["a@example.edu"] = [answer]
    first, _ = queue("a", "b")
    outbox.send_due()
    first.refresh_from_db()
    assert received(smtp) == ["b"] and cause in first.cause
    logged = " ".join(record.getMessage() for record in caplog.records if record.name == "accounts.mail")
    assert cause in logged and answer[:3] in logged and "secret" not in logged
    clock(seconds=61)
    outbox.send_due()
    assert received(smtp) == (["b", "a"] if is_retried else ["b"])


@pytest.mark.parametrize("password", ["wrong", "pässword"])
def test_a_bad_password_is_called_that_and_loses_nothing(smtp, settings, clock, password):
    settings.EMAIL_HOST_PASSWORD = password
    queue("a", "b")
    outbox.send_due()
    assert {letter.cause for letter in Letter.objects.all()} == {
        "The mail server refused this site's user name or password."
    }
    settings.EMAIL_HOST_PASSWORD = "secret"
    clock(seconds=61)
    outbox.send_due()
    assert received(smtp) == ["a", "b"]


def test_a_letter_is_given_up_after_three_days(smtp, clock):
    smtp.stop()
    queue("a")
    outbox.send_due()
    clock(days=3)
    outbox.clear_old()
    letter = Letter.objects.get()
    assert (letter.state, letter.text, letter.cause) == (
        "failed",
        "",
        "The mail server could not be reached.",
    )


def test_a_letter_that_a_dead_worker_had_claimed_is_sent_later(smtp, clock, monkeypatch):
    queue("a")
    with monkeypatch.context() as crash, pytest.raises(SystemExit):
        crash.setattr(outbox.mail, "deliver", lambda *_: exit())
        outbox.send_due()
    outbox.send_due()
    assert received(smtp) == []
    clock(minutes=11)
    outbox.send_due()
    assert received(smtp) == ["a"]


@pytest.mark.django_db(transaction=True)
def test_several_workers_send_each_letter_once_and_share_the_rate(smtp, settings):
    settings.MAIL_PER_MINUTE = 8
    queue(*"abcdefghijkl")
    race(lambda _: outbox.send_due())
    assert sorted(received(smtp)) == list("abcdefgh")
