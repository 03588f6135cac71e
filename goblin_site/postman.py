"""Works the mail queue while the site is being served, so that there is nothing else to start."""

import asyncio
import logging
import threading
from itertools import count

from accounts import mail, outbox
from goblin_site.reminders.sending import brought_up_to_date, queue_reminders
from tabletop.live.lanes import Lane
from workshops.invitations import follow_letters

logger = logging.getLogger(__name__)

LANE = Lane("postman", threads=1)
ROUND_SECONDS = 5
# Looking for news is more work than looking at the queue.
ROUNDS_BETWEEN_LOOKS = 120


def make_round(look_for_news: bool, stop: threading.Event) -> None:
    if look_for_news:
        outbox.clear_old()
        if mail.can_remind():
            queue_reminders()
    follow_letters()
    outbox.send_due(should_stop=stop.is_set, revise=brought_up_to_date)


async def keep_delivering(stop: threading.Event) -> None:
    for number in count():
        await asyncio.sleep(ROUND_SECONDS)
        try:
            if mail.is_set_up():
                await LANE.run(make_round, number % ROUNDS_BETWEEN_LOOKS == 0, stop)
        except Exception:
            logger.exception("The mail queue could not be worked; trying again")
