"""Two requests, or a request and the mail queue, work on an invitation's letter at once."""

from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts import outbox
from accounts.models import Letter
from tests.racing import race
from workshops.invitations import follow_letters, mail_invitations
from workshops.members import add_place
from workshops.models import Invitation


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("state", "cause"), [("sent", ""), ("failed", "Refused."), ("waiting", "Busy.")])
def test_the_second_does_not_undo_what_the_first_recorded(cast, state, cause):
    add_place(cast.workshop, "Sample Guest", "guest@example.edu")
    now = timezone.now()
    letter = Letter.objects.create(state=state, cause=cause, tried_at=now, due_at=now, expires_at=now)
    Invitation.objects.update(letter=letter)
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        follow_letters()
        second = pool.submit(race, lambda _: follow_letters(), 1)
        # It should still be waiting for the first when this gives up.
        wait([second], timeout=0.3)
    second.result()
    invitation = Invitation.objects.get()
    assert (invitation.mailed_at, invitation.mail_error) == (now if state == "sent" else None, cause)


@pytest.mark.django_db(transaction=True)
def test_sending_again_leaves_alone_a_letter_that_is_just_being_claimed(cast, mailoutbox):
    add_place(cast.workshop, "Sample Guest", "guest@example.edu")
    letter = Letter.objects.create(
        to="guest@example.edu", text="Hello", due_at=timezone.now(), expires_at=timezone.now() + timedelta(1)
    )
    Invitation.objects.update(letter=letter)
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        assert outbox._claim(Letter.objects.all()) == letter
        again = pool.submit(
            race, lambda _: mail_invitations(Invitation.objects.all(), cast.facilitator, str), 1
        )
        wait([again], timeout=0.5)
    again.result()
    assert mailoutbox == []
