"""Ada has two places: one from the roster, and one that she made by joining with another address."""

import io
import zipfile

import pytest
from django.urls import reverse

from accounts.models import Letter, User
from battles.models import Rethink
from battles.play.practice import start_practice
from characters.art import set_portrait
from characters.heroes import hero_of
from crystals import catch_up, drafts, ledger
from crystals.activities import Activity
from crystals.amounts import Amounts
from crystals.models import Comment
from crystals.review import revoke_award
from crystals.submissions import hand_in, hand_in_evaluation
from discussions.models import Answer, Vote
from goblin_site.merging.places import merge
from goblin_site.merging.plan import plan_merge
from goblin_site.personal_data.deletion import erase_loose_place
from goblin_site.personal_data.holdings import holdings_of
from tests.accounts.factories import UserFactory
from tests.accounts.visits import agree, signed_in, told
from tests.battles import playing
from tests.characters.factories import CharacterFactory
from tests.crystals.factories import CommentFactory, answers, picture
from tests.discussions.room import NAMED, Sitting
from tests.workshops.factories import MembershipFactory, SessionFactory
from workshops.doubles import likely_doubles
from workshops.invitations import mail_invitations, unsent_invitations
from workshops.members import add_place, remove_member
from workshops.models import Attendance, Membership, Pass, Role
from workshops.passes import issue_pass
from workshops.place_requests import ask_for_place
from workshops.refusals import Refused, Stale
from workshops.rosters.importing import known_addresses

WIN = Amounts(1, 1, 1, 1, 1)


@pytest.fixture
def listed(cast):
    place = add_place(cast.workshop, "A. Okafor", "ada@example.edu")
    CharacterFactory(membership=place, name="Rowan")
    return place


@pytest.fixture
def joined(cast):
    place = MembershipFactory(workshop=cast.workshop, user__name="Ada", user__email="ada@home.example.org")
    CharacterFactory(membership=place, name="Thistle")
    return place


def win(cast, *places, **options):
    return playing.finish(playing.start(cast, places, **options))


def crystals(place):
    return ledger.totals([place])[place.pk]


def files(settings):
    return [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


@pytest.mark.parametrize("hero", ["Rowan", "Thistle"])
def test_one_hero_has_everything_and_the_preview_was_right(cast, listed, joined, hero):
    later = SessionFactory(workshop=cast.workshop)
    for place, session in ((listed, cast.session), (joined, cast.session), (joined, later)):
        Attendance.objects.create(membership=place, session=session)
    battles = [win(cast, listed), win(cast, joined)]
    hand_in(listed, cast.topic, Activity.VIDEO, {"text": "On paper"}, entered_by=cast.facilitator)
    hand_in(joined, cast.topic, Activity.READING, {"text": "By phone"})
    for place in (listed, joined):
        hand_in_evaluation(place, cast.topic, answers())
        hand_in(place, cast.topic, Activity.BLOG, {"text": f"A post by {place.name}"})
        ledger.assign(place, "magic")
        start_practice(hero_of(place))
    chosen, other = (listed, joined) if hero == "Rowan" else (joined, listed)
    preview = plan_merge(listed, joined, chosen)
    level, attended = preview.hero.level, preview.sessions_attended

    ada = merge(listed, joined, chosen)

    assert (ada.user, ada.name, hero_of(ada).name) == (joined.user, "Ada", hero)
    assert crystals(ada) == Amounts(attack=4, defense=4, magic=5, speed=4)
    assert (hero_of(ada).level, ada.attendances.count()) == (level, attended) == (37, 2)
    assert sorted(piece.activity for piece in ada.submissions.all()) == [
        *("blog", "blog", "evaluation", "reading", "video")
    ]
    assert not Membership.objects.filter(pk=other.pk).exists()
    assert not [holding.link for holding in holdings_of(other) if holding.rows_of(other).exists()]
    phone = signed_in(ada.user)
    for battle, name in zip(battles, ("Rowan", "Thistle"), strict=True):
        [gain] = phone.get(battle.get_absolute_url()).context["gains"]
        assert (gain.fighter.name, gain.amounts) == (name, WIN)
    assert phone.get(reverse("battle_now", args=[cast.workshop.pk])).status_code == 200


@pytest.mark.parametrize("revoked", [False, True])
def test_a_battle_that_both_heroes_fought_is_paid_once(cast, listed, joined, revoked):
    battle = win(cast, listed, joined)
    if revoked:
        ledger.revoke(listed.awards.get(), "Paid twice")
    ada = merge(listed, joined, listed)
    assert crystals(ada) == WIN == battle.heroes.get().award.amounts
    [gain] = signed_in(ada.user).get(battle.get_absolute_url()).context["gains"]
    assert gain.fighter.name == "Rowan"


def test_an_encounter_won_in_two_parties_is_paid_once(cast, listed, joined):
    encounter = cast.workshop.encounters.create(topic=cast.topic)
    for battle in (win(cast, listed), win(cast, joined)):
        cast.workshop.battles.filter(pk=battle.pk).update(encounter=encounter)
    assert crystals(merge(listed, joined)) == WIN


def test_a_catch_up_for_a_battle_that_she_had_really_won_is_taken_back(cast, listed, joined):
    win(cast, listed)
    assert catch_up.grant_catch_up(joined, cast.facilitator).amounts == WIN
    assert crystals(merge(listed, joined)) == WIN


def test_two_catch_ups_become_one(cast, listed, joined):
    win(cast, cast.participant)
    for place in (listed, joined):
        catch_up.grant_catch_up(place, cast.facilitator)
    assert crystals(merge(listed, joined)) == WIN


def test_two_answers_to_one_activity_keep_every_word_and_file_and_stay_private(
    cast, listed, joined, settings, django_capture_on_commit_callbacks
):
    hand_in(listed, cast.topic, Activity.CHALLENGE, {"text": "Private"}, picture("a.png"))
    words, upload = {"text": "Shared", "shared": True}, picture("b.txt")
    upload.file = io.BytesIO(b"A plan")
    CommentFactory(submission=hand_in(joined, cast.topic, Activity.CHALLENGE, words, upload))
    with django_capture_on_commit_callbacks(execute=True):
        ada = merge(listed, joined, listed)
    piece = ada.submissions.get()
    assert (piece.text, piece.shared, piece.award) == ("Private\n\n---\n\nShared", False, ada.awards.get())
    with piece.attachment.open("rb") as file:
        assert zipfile.ZipFile(file).namelist() == ["1 a.png", "2 b.txt"]
    assert Comment.objects.get().submission == piece and len(files(settings)) == 1


def test_revoked_paper_work_is_never_joined_to_her_own(cast, listed, joined):
    paper = hand_in(listed, cast.topic, Activity.VIDEO, {"text": "Not hers"}, entered_by=cast.facilitator)
    revoke_award(paper.award, "The wrong row", cast.facilitator)
    hand_in(joined, cast.topic, Activity.VIDEO, {"text": "Hers"})
    with pytest.raises(Refused, match="move or remove"):
        merge(listed, joined)


def test_of_two_accounts_one_keeps_the_place_and_both_drafts(cast, joined):
    second = MembershipFactory(workshop=cast.workshop, user__email="ada@example.edu")
    for place in (joined, second):
        drafts.save(place, cast.topic, Activity.BLOG, None, {"text": place.user.email}, 0)
    issue_pass(joined, cast.facilitator)
    ada = merge(joined, second, account=second.user)
    draft = ada.drafts.get()
    assert {draft.fields["text"], draft.displaced[0]["fields"]["text"]} == {
        *("ada@example.edu", "ada@home.example.org")
    }
    assert (ada.user, hero_of(ada).name) == (second.user, "Thistle") and not Pass.objects.exists()
    assert not User.objects.get(email="ada@home.example.org").memberships.exists()
    assert {"ada@example.edu", "ada@home.example.org"} <= known_addresses(cast.workshop).keys()


@pytest.mark.parametrize(("both", "kept"), [(True, b"Rowan"), (False, b"Thistle")])
def test_one_portrait_stays(listed, joined, settings, django_capture_on_commit_callbacks, both, kept):
    set_portrait(joined, b"Thistle")
    set_portrait(listed, b"Rowan" if both else None)
    with django_capture_on_commit_callbacks(execute=True):
        ada = merge(listed, joined, listed)
    assert [path.read_bytes() for path in files(settings)] == [kept] and ada.character.portrait


def test_a_hero_in_a_battle_stays_and_its_player_takes_over(cast, listed, joined):
    battle = playing.start(cast, [listed])
    with pytest.raises(Refused):
        merge(listed, joined, joined)
    ada = merge(listed, joined)
    assert "Rowan" in playing.Hand(ada, battle).page("battle_hero")


def test_two_heroes_in_a_battle_wait_until_it_is_closed(cast, listed, joined):
    playing.start(cast, [listed, joined])
    with pytest.raises(Refused, match="Both heroes are in a battle"):
        merge(listed, joined)


def test_merging_twice_changes_nothing(listed, joined):
    merge(listed, joined)
    with pytest.raises(Stale):
        merge(listed, joined)


def test_a_merge_neither_dismisses_a_facilitator_nor_brings_one_back(cast, joined):
    with pytest.raises(Refused):
        merge(cast.facilitator, joined, account=joined.user)
    dismissed = MembershipFactory(workshop=cast.workshop, facilitator=True)
    with pytest.raises(Refused, match="Both are facilitators"):
        merge(cast.facilitator, dismissed)
    remove_member(dismissed)
    assert merge(dismissed, joined).role == Role.PARTICIPANT


def preview_of(first, second):
    return reverse("merge_places", args=[first.workshop_id, first.pk], query={"with": second.pk})


def test_the_facilitator_reads_the_preview_and_a_second_click_does_no_harm(cast, listed, joined):
    for place in (listed, joined):
        hand_in(place, cast.topic, Activity.VIDEO, {"text": "Small steps"})
    desk, url = signed_in(cast.facilitator.user), preview_of(listed, joined)
    page = desk.get(url)
    assert f"Video reflection: {cast.topic.title} (1 attack)" in page.text
    assert "Rowan, as a level 21" in page.text and cast.workshop.memberships.count() == 5
    form = {"seen": page.context["seen"], "hero": listed.pk}
    assert "Ada now has one place" in told(desk.post(url, form))
    assert "merged already" in told(desk.post(url, form))
    assert joined.user.memberships.get().submissions.get().text == "Small steps"


def test_a_preview_from_before_someone_took_a_place_merges_nothing(cast, listed, joined):
    desk, url = signed_in(cast.facilitator.user), preview_of(listed, joined)
    seen = desk.get(url).context["seen"]
    signed_in(cast.outsider.user).post(listed.invitation.path)
    assert "nothing was merged" in desk.post(url, {"seen": seen}).text
    assert cast.workshop.memberships.count() == 5


def test_namesakes_stay_two_people(cast, joined):
    namesake = add_place(cast.workshop, "Ada")
    assert len(likely_doubles(cast.workshop)) == 1
    signed_in(cast.facilitator.user).post(preview_of(namesake, joined), {"different": ""})
    assert likely_doubles(cast.workshop) == []


def test_a_place_in_another_workshop_is_out_of_reach(cast, joined):
    stranger = MembershipFactory()
    desk = signed_in(cast.facilitator.user)
    assert "no longer there" in told(desk.get(preview_of(joined, stranger)))


def test_an_admin_gives_a_place_that_was_cut_off_back_to_its_owner(cast, joined):
    aside = MembershipFactory(workshop=cast.workshop, user=None, name="Ada")
    hand_in(aside, cast.topic, Activity.VIDEO, {"text": "Mine"})
    remove_member(aside)
    admin, url = signed_in(cast.admin), reverse("loose_place_merge", args=[aside.pk])
    assert "1 place is cut off" in admin.get(reverse("admin:index")).text
    assert admin.get(url).context["likely"] == [joined]
    agree(admin, f"{url}?with={joined.pk}")
    assert joined.user.memberships.active().get().submissions.get().text == "Mine"
    assert "cut off" not in admin.get(reverse("admin:index")).text


@pytest.mark.parametrize("hero", ["listed", "joined"])
def test_someone_waiting_for_a_place_that_is_merged_is_told_and_can_join(cast, listed, joined, hero):
    waiting = UserFactory(email="ada@example.edu", email_confirmed=False)
    assert ask_for_place(cast.workshop, waiting)
    merge(listed, joined, listed if hero == "listed" else joined)
    client, url = signed_in(waiting), reverse("place_waiting", args=[cast.workshop.pk])
    assert "Join as someone new" in client.get(url).text
    client.post(url)
    assert waiting.memberships.get().workshop == cast.workshop


def test_an_invitation_that_a_merge_ends_leaves_the_mail_queue(cast, listed, settings):
    settings.MAIL_PER_MINUTE = 0
    second = add_place(cast.workshop, "Ada Okafor", "okafor@example.edu")
    mail_invitations(
        unsent_invitations(cast.workshop).filter(membership__in=(listed, second)), cast.facilitator, str
    )
    assert Letter.objects.count() == 2
    merged = merge(listed, second)
    assert [letter.to for letter in Letter.objects.all()] == [merged.address]


@pytest.mark.parametrize("status", Answer.Status.values)
def test_two_answers_to_one_question_keep_their_words_and_upvotes(cast, listed, joined, status):
    asking = Sitting(cast, NAMED).asking
    for place, text, seen in ((listed, "Fewer slides", status), (joined, "More play", Answer.Status.SHOWN)):
        answer = Answer.objects.create(asking=asking, membership=place, text=text, status=seen)
        Vote.objects.create(answer=answer, membership=cast.classmate)
    Vote.objects.create(answer=listed.answers.get(), membership=cast.participant)
    answer = merge(listed, joined).answers.get()
    assert set(answer.text.split(" / ")) == {"Fewer slides", "More play"}
    assert (answer.status, answer.votes.count()) == (status, 2)


def test_two_second_chances_in_one_battle_keep_their_words(cast, listed, joined):
    battle, words = win(cast, listed, joined), {listed: "a" * 280, joined: "b" * 280}
    for place, text in words.items():
        Rethink.objects.create(battle=battle, membership=place, text=text)
    assert set(merge(listed, joined).rethinks.get().text.split(" / ")) == set(words.values())


def test_someone_waiting_for_a_place_that_is_erased_is_shown_the_way_on(cast, listed):
    waiting = UserFactory(email="ada@example.edu", email_confirmed=False)
    assert ask_for_place(cast.workshop, waiting)
    remove_member(listed)
    assert erase_loose_place(listed)
    page = signed_in(waiting).get(reverse("place_waiting", args=[cast.workshop.pk]))
    assert "No place is waiting" in page.text and reverse("join") in page.text
    assert cast.workshop.name not in page.text
