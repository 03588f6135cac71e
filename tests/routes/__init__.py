"""Who may use each route. Every other module here has a list, RULES, with a Rule for each route:

    Rule("topic", MEMBERS, lambda cast: [cast.workshop.pk, cast.topic.pk])
    Rule("member_remove", FACILITATOR, lambda cast: [...], kind="post")

The lists drive the permission test, the generated-input test and the browser's sweep of every page.
A route may have several rules, for its different states; give each further one a `label`.
"""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module

from django.urls import reverse

from tests.accounts.factories import UserFactory
from tests.workshops.factories import MembershipFactory, SessionFactory, WorkshopFactory

# The admin belongs to no workshop. The outsider facilitates another one.
ROLES = ("participant", "facilitator", "classmate", "admin", "outsider", "visitor")
ADMIN = {"admin"}
FACILITATOR = {"facilitator"}
PARTICIPANTS = {"participant", "classmate"}
MEMBERS = FACILITATOR | PARTICIPANTS
SIGNED_IN = MEMBERS | {"admin", "outsider"}
EVERYONE = SIGNED_IN | {"visitor"}


class Cast:
    """One workshop with one topic and session. The people in it are memberships, with long names."""

    def __init__(self):
        self.workshop = WorkshopFactory(
            name="Teaching with Games for the Faculty of Interdisciplinary Studies"
        )
        self.facilitator = MembershipFactory(
            workshop=self.workshop, facilitator=True, user__may_create_workshops=True
        )
        self.participant = MembershipFactory(
            workshop=self.workshop, user__name="Sample Maria-Aleksandra Wolfeschlegelsteinhausenberger"
        )
        self.classmate = MembershipFactory(workshop=self.workshop)
        self.outsider = MembershipFactory(facilitator=True)
        self.admin = UserFactory(admin=True)
        self.session = SessionFactory(workshop=self.workshop)
        self.topic = self.session.topic

    def user(self, role):
        person = getattr(self, role, None)
        return getattr(person, "user", person)


def workshop(cast):
    """The arguments of a route that takes only the workshop."""
    return [cast.workshop.pk]


@dataclass
class Rule:
    route: str
    allowed: set[str]
    # Makes whatever the route needs, with factories, and returns its arguments.
    arguments: Callable[[Cast], list] = lambda cast: []
    # "page" is a whole HTML page, "get" any other GET (fragment, file, stream), "post" takes only POST.
    kind: str = "page"
    # A well-formed POST, or a function of the cast that gives one. Generated input varies its fields,
    # as well as those of the forms that it finds on a page.
    data: dict | Callable[[Cast], dict] = field(default_factory=dict)
    query: str = ""
    label: str = ""

    def __str__(self):
        return f"{self.route}-{self.label}" if self.label else self.route

    @property
    def roles(self):
        return [role for role in ROLES if role in self.allowed]

    def url(self, cast):
        return reverse(self.route, args=self.arguments(cast)) + (f"?{self.query}" if self.query else "")

    def form(self, cast):
        return self.data(cast) if callable(self.data) else dict(self.data)


def all_rules():
    modules = (import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return [rule for module in modules for rule in module.RULES]
