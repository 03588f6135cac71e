"""Django's database sessions, which every request reads, with that one query prepared."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from queries.prepared import Prepared

_SESSION = Prepared(lambda key: Session.objects.filter(session_key=key))


# Django signs a session with its store's class name, so another name would sign everybody out.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = _SESSION.first(self.session_key or "")
        if stored and stored.expire_date > timezone.now():
            return self.decode(stored.session_data)
        return super().load()
