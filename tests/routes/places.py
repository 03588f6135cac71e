from characters.models import Character
from crystals.activities import Activity
from crystals.submissions import hand_in
from tests.accounts.factories import UserFactory
from tests.characters.factories import CharacterFactory
from tests.routes import ADMIN, FACILITATOR, MEMBERS, SIGNED_IN, Rule, workshop
from tests.routes.people import invited
from tests.workshops.factories import MembershipFactory
from workshops.members import remove_member
from workshops.models import PlaceRequest

# A rule's query is fixed, so the place that it names is given a fixed id.
SECOND = 900_001


def asked(cast, user=None):
    place = invited(cast)
    return PlaceRequest.objects.create(membership=place, user=user or UserFactory(email=place.address))


def participant_waits(cast):
    asked(cast, cast.participant.user)
    cast.participant.delete()
    return workshop(cast)


def play_in(cast, *places):
    for place in places:
        if not Character.objects.filter(membership=place).exists():
            CharacterFactory(membership=place)
        if not place.submissions.filter(topic=cast.topic, activity=Activity.VIDEO).exists():
            hand_in(place, cast.topic, Activity.VIDEO, {"text": f"The thoughts of place {place.pk}"})


def second_account(cast):
    second = MembershipFactory(pk=SECOND, workshop=cast.workshop, user__name=cast.participant.name)
    play_in(cast, cast.participant, second)
    return [cast.workshop.pk, cast.participant.pk]


def much_to_put_right(cast):
    asked(cast)
    second_account(cast)
    remove_member(MembershipFactory(workshop=cast.workshop, facilitator=True))
    return workshop(cast)


def both_played(cast):
    place = invited(cast)
    play_in(cast, place, cast.participant)
    return [place.invitation.token]


def cut_off(cast):
    place = MembershipFactory(workshop=cast.workshop, user=None, name=cast.participant.name)
    play_in(cast, place)
    remove_member(place)
    return [place.pk]


RULES = [
    Rule("place_waiting", MEMBERS, participant_waits),
    Rule("place_requests", FACILITATOR, much_to_put_right, kind="get"),
    Rule(
        "answer_place_request",
        FACILITATOR,
        lambda cast: [cast.workshop.pk, asked(cast).pk],
        kind="post",
        data={"answer": "yes"},
    ),
    Rule("links_handed_out", FACILITATOR, workshop, kind="post"),
    Rule("workshop_people", FACILITATOR, much_to_put_right, label="doubles"),
    Rule("merge_places", FACILITATOR, second_account),
    Rule("merge_places", FACILITATOR, second_account, query=f"with={SECOND}", label="preview"),
    Rule("merge_invitation", SIGNED_IN, both_played),
    Rule("loose_places", ADMIN, lambda cast: cut_off(cast)[:0]),
    Rule("loose_place_data", ADMIN, cut_off, kind="get"),
    Rule("loose_place_merge", ADMIN, cut_off),
    Rule("loose_place_erase", ADMIN, cut_off, kind="post"),
]
