"""The site's session store, beside Django's own, which release 1.0 used."""

import pytest
from django.contrib.sessions.backends import db

from accounts.sessions import SessionStore


@pytest.mark.django_db
@pytest.mark.parametrize(("seconds_left", "found"), [(60, "Ada"), (-60, None)])
def test_a_session_that_django_stored_opens_until_it_expires(seconds_left, found):
    theirs = db.SessionStore()
    theirs["name"] = "Ada"
    theirs.set_expiry(seconds_left)
    theirs.create()
    assert SessionStore(theirs.session_key).get("name") == found
