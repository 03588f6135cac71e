from datetime import UTC, datetime

from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from accounts.ownership import confirmation_path
from accounts.sign_in_links import issue_token
from tests.routes import EVERYONE, FACILITATOR, MEMBERS, SIGNED_IN, Rule, workshop
from tests.workshops.factories import MembershipFactory
from workshops.members import add_place, remove_member
from workshops.passes import issue_pass

# Routes of campus sign-in and of mail do not exist until the environment sets them up.
NOBODY = set()


def token_of(path):
    return [path.split("/")[-2]]


def invited(cast):
    return add_place(cast.workshop, "Sample Guest", "a.sample.guest.with.a.long.address@faculty.example.edu")


def locked_out(cast):
    return MembershipFactory(workshop=cast.workshop)


def participant(cast):
    return [cast.workshop.pk, cast.participant.pk]


def invited_place(cast):
    return [cast.workshop.pk, invited(cast).pk]


def all_kinds_of_people(cast):
    invited(cast)
    add_place(cast.workshop, "Sample Walk-in")
    remove_member(add_place(cast.workshop, "Sample Leaver"))
    return workshop(cast)


def no_admin_yet(cast):
    User.objects.update(is_staff=False)
    return [issue_token(None)]


def dated(cast):
    cast.session.starts_at = datetime(2027, 3, 1, 9, tzinfo=UTC)
    cast.session.save()
    return workshop(cast)


def previewed(cast):
    return {"people": signing.dumps([["Ada", "ada@example.edu"]], salt=f"roster {cast.workshop.pk}")}


RULES = [
    Rule("account_login", EVERYONE),
    Rule("account_logout", EVERYONE, kind="post"),
    Rule("forgotten_password", EVERYONE),
    Rule("first_admin", EVERYONE, no_admin_yet),
    Rule("sign_in_link", EVERYONE, lambda cast: [issue_token(cast.participant.user)]),
    Rule("openid_connect_login", NOBODY, kind="get"),
    Rule("openid_connect_callback", NOBODY, kind="get"),
    Rule("campus_disconnect", SIGNED_IN, kind="post"),
    Rule("send_confirmation", NOBODY, kind="post"),
    Rule("account_settings", SIGNED_IN),
    Rule("change_address", SIGNED_IN),
    Rule("change_password", SIGNED_IN),
    Rule(
        "confirm_address",
        {"participant"},
        lambda cast: token_of(confirmation_path(cast.participant.user)),
        kind="get",
    ),
    Rule("join", EVERYONE),
    Rule("join_workshop", EVERYONE, lambda cast: [cast.workshop.code]),
    Rule("invitation", EVERYONE, lambda cast: [invited(cast).invitation.token]),
    Rule("use_pass", EVERYONE, lambda cast: token_of(issue_pass(locked_out(cast), cast.facilitator))),
    Rule("held_pass", MEMBERS, workshop, kind="get"),
    Rule("workshop_calendar", MEMBERS, dated, kind="get"),
    Rule("workshop_people", FACILITATOR, all_kinds_of_people),
    Rule("invite_person", FACILITATOR, workshop),
    Rule("invitation_slips", FACILITATOR, all_kinds_of_people),
    Rule("send_invitations", FACILITATOR, workshop, kind="post"),
    Rule("set_joining", FACILITATOR, workshop, kind="post"),
    Rule(
        "roster_preview",
        FACILITATOR,
        workshop,
        data=lambda cast: {"file": SimpleUploadedFile("a.csv", b"a@example.edu")},
    ),
    Rule("roster_import", FACILITATOR, workshop, kind="post", data=previewed),
    Rule("workshop_member", FACILITATOR, participant),
    Rule("workshop_member", FACILITATOR, invited_place, label="invited"),
    Rule("member_role", FACILITATOR, participant, kind="post", data={"role": "facilitator"}),
    Rule("remove_member", FACILITATOR, participant, kind="post"),
    Rule("restore_member", FACILITATOR, participant, kind="post"),
    Rule("renew_invitation", FACILITATOR, invited_place, kind="post"),
    Rule("issue_pass", FACILITATOR, participant, kind="post"),
    Rule("workshop_settings", FACILITATOR, workshop),
    Rule("replace_code", FACILITATOR, workshop, kind="post"),
    Rule("archive_workshop", FACILITATOR, workshop, kind="post"),
]
