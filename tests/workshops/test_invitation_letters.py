"""Two requests, or a request and the mail queue, both find that an invitation's letter has been tried."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Letter
from tests.racing import race
from workshops.invitations import follow_letters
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
