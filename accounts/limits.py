"""Limits on guessing. Only wrong guesses count, so a full room behind one address never meets them.

try:
    with limits.CODES.guess(limits.address_of(request)) as guess:
        table = find(code)
        guess.right = table is not None
except limits.TooManyTries as refusal:
    ...  # str(refusal) says how long to wait
"""

import ipaddress
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Tally


class TooManyTries(Exception):
    """Its text is for the person who was refused."""


@dataclass
class Guess:
    right: bool = False


@dataclass(frozen=True)
class Limit:
    what: str
    tries: int
    minutes: int

    def spend(self, who: str) -> None:
        """Count one try, or raise TooManyTries."""
        now = timezone.now()
        Tally.objects.filter(expires_at__lte=now).delete()
        with transaction.atomic():
            tally, _ = Tally.objects.select_for_update().get_or_create(
                key=self._key(who), defaults={"expires_at": now + timedelta(minutes=self.minutes)}
            )
            if tally.count >= self.tries:
                wait = max(1, math.ceil((tally.expires_at - now).total_seconds() / 60))
                unit = "minute" if wait == 1 else "minutes"
                raise TooManyTries(f"Too many {self.what}. Try again in {wait} {unit}.")
            tally.count += 1
            tally.save(update_fields=["count"])

    def refund(self, who: str) -> None:
        Tally.objects.filter(key=self._key(who), count__gt=0).update(count=F("count") - 1)

    @contextmanager
    def guess(self, who: str) -> Iterator[Guess]:
        """Pay first and refund a right guess, so that guesses sent together cannot all slip under."""
        self.spend(who)
        guess = Guess()
        try:
            yield guess
        finally:
            if guess.right:
                self.refund(who)

    def _key(self, who: str) -> str:
        # Hashed, so that the table holds nobody's address.
        return salted_hmac(self.what, who.encode(errors="replace"), algorithm="sha256").hexdigest()


CODES = Limit("wrong codes from this network", tries=600, minutes=10)
PASSWORDS_BY_NETWORK = Limit("wrong passwords from this network", tries=600, minutes=10)
PASSWORDS_BY_ACCOUNT_AND_NETWORK = Limit("wrong passwords", tries=10, minutes=10)
# Higher than the last, so that one stranger cannot lock an account's owner out.
PASSWORDS_BY_ACCOUNT = Limit("wrong passwords for this account", tries=100, minutes=60)
NEW_ACCOUNTS = Limit("new accounts from this network", tries=1000, minutes=60)
MAIL_BY_RECIPIENT = Limit("messages to this address", tries=5, minutes=15)
MAIL_BY_NETWORK = Limit("messages asked for from this network", tries=300, minutes=15)


def address_of(request: HttpRequest) -> str:
    """The asker's network address. One IPv6 subscriber holds a whole /64."""
    text = request.META.get("REMOTE_ADDR", "")
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return text
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return text
