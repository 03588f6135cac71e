from goblin_site.reminders.choices import token_of
from tests.routes import EVERYONE, FACILITATOR, SIGNED_IN, Rule, workshop
from workshops.announcements import announce


def announced(cast):
    return [cast.workshop.pk, announce(cast.facilitator, "A sample announcement.").pk]


RULES = [
    Rule("announce", FACILITATOR, lambda cast: announced(cast)[:1], data={"text": "Bring a pencil."}),
    Rule("announce", FACILITATOR, workshop, query="to=behind", label="behind"),
    Rule("announcement_delete", FACILITATOR, announced, kind="post"),
    Rule("mail_choices", SIGNED_IN),
    Rule("unsubscribe", EVERYONE, lambda cast: [token_of(cast.participant.user)]),
]
