"""Gathering each person's news, from all their workshops, into one message a day.

An announcement cannot wait for tomorrow, so it alone brings a further one.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import outbox
from accounts.models import Letter, User
from goblin_site.reminders.choices import token_of
from goblin_site.reminders.news import Kind, News, is_eventful, news_for
from workshops.models import Membership, Workshop

# By the workshop's clock. News that comes later waits for the morning.
WAKING_HOURS = range(8, 20)
# Older news is stale, as after the site has been off for a while.
OLDEST_NEWS = timedelta(days=3)
KEEPS_TRYING = timedelta(hours=12)
TEMPLATE = "site/mail/reminder.txt"


def queue_reminders() -> None:
    now = timezone.now()
    for workshop in Workshop.objects.filter(is_sample=False):
        today = now.astimezone(workshop.zone)
        if today.hour not in WAKING_HOURS or not is_eventful(workshop, now - OLDEST_NEWS, now):
            continue
        not_today = Q(reminded_at=None) | Q(reminded_at__lt=today.replace(hour=0, minute=0, second=0))
        users = User.objects.filter(pk__in=workshop.memberships.active().values("user"), is_active=True)
        for user in users.filter(not_today):
            _remind(user, now)
        if latest := workshop.announcements.first():
            for user in users.exclude(not_today).filter(reminded_at__lt=latest.posted_at):
                _remind(user, now, only_for=Kind.ANNOUNCEMENTS)


def address_of(member: Membership) -> str:
    """One that is confirmed, or that a facilitator gave. Anyone can type any address, so no other will do."""
    if member.user is None:
        return ""
    if member.user.email_confirmed:
        return member.user.email
    return member.invited_address


def brought_up_to_date(letter: Letter) -> Letter | None:
    """A reminder may wait for hours. Meanwhile its reader can be removed, or its news corrected."""
    if not (letter.user and letter.news_since and letter.news_until):
        return letter
    if every := _gather(letter.user, letter.news_since, letter.news_until):
        letter.to = address_of(every[0].member)
        letter.text = render_to_string(TEMPLATE, _context(letter.user, every))
        return letter
    with transaction.atomic():
        # Nothing went, so a corrected announcement can still be the day's message.
        reader = User.objects.filter(pk=letter.user.pk, reminded_at=letter.news_until)
        reader.update(reminded_at=letter.news_since)
        letter.delete()
    return None


def _remind(user: User, now: datetime, only_for: Kind | None = None) -> None:
    since = max(user.reminded_at or now - OLDEST_NEWS, now - OLDEST_NEWS)
    every = _gather(user, since, now)
    if not any(only_for is None or only_for in news.items for news in every):
        return
    address, context = address_of(every[0].member), _context(user, every)
    headers = {
        "List-Unsubscribe": f"<{context['choices']}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    with transaction.atomic():
        # Of several workers, only the first finds it unchanged.
        if User.objects.filter(pk=user.pk, reminded_at=user.reminded_at).update(reminded_at=now):
            letter = outbox.queue(address, TEMPLATE, context, user=user, headers=headers, lasts=KEEPS_TRYING)
            Letter.objects.filter(pk=letter.pk).update(news_since=since, news_until=now)


def _gather(user: User, since: datetime, until: datetime) -> list[News]:
    places = user.memberships.active().filter(workshop__is_sample=False, user__is_active=True)
    members = places.select_related("workshop", "invitation")
    every = [news_for(member, since, until, user.muted_mail) for member in members if address_of(member)]
    every = [news for news in every if news.items]
    # Each facilitator vouches only for the address that they gave, so other workshops' news stays out.
    return [news for news in every if address_of(news.member) == address_of(every[0].member)]


def _context(user: User, every: list[News]) -> dict[str, object]:
    choices = settings.SITE_URL + reverse("unsubscribe", args=[token_of(user)])
    return {"every": every, "site": settings.SITE_URL, "choices": choices}
