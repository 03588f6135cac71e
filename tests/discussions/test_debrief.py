"""The chart, the evidence and a hero's contribution, from battles with given dice."""

from datetime import timedelta

import pytest
from django.template import Context, Template
from django.utils.html import strip_tags
from msgspec.structs import replace

from battles.models import Battle
from battles.play import bending, twists
from battles.rules import bends
from battles.rules.events import Hint
from battles.rules.nudges import Nudge, give_hint, nudge
from battles.rules.state import NudgeKind
from battles.twists import Moment, Twist, TwistKind
from battles.twists.record import Guess
from discussions.debrief import findings
from discussions.debrief.chart import charts_of
from discussions.debrief.contribution import Deed, contribution_of
from discussions.debrief.course import Beat, Course
from discussions.debrief.evidence import SOURCES
from discussions.debrief.moments import turning_point
from discussions.debrief.parties import parties_of
from discussions.kinds import Evidence
from tabletop.engine import Move
from tests.battles.playing import finish, give_heroes, start, state_of
from tests.characters.factories import CharacterFactory, FoeFactory, SkillFactory
from tests.discussions.fighting import ASH, BIRCH, OTHER_RAT, RAT, act, hit, wait


@pytest.fixture
def battle(cast):
    return start(cast, session=cast.session)


def party_of(cast):
    (party,) = parties_of(cast.session)
    return party


def drawn(cast, tag):
    context = Context({"session": cast.session, "me": cast.participant})
    return Template("{% load debrief %}{% " + tag + " %}").render(context)


def words(cast, tag):
    return " ".join(strip_tags(drawn(cast, tag)).split())


def course(*healths):
    return Course(tuple(Beat(n, n + 1, (), *pair, ()) for n, pair in enumerate(healths)), ())


def test_the_chart_follows_both_sides_and_leaves_out_what_was_undone(cast, battle):
    full = state_of(battle).fighters[ASH].full_health * 2
    hit(battle, RAT, 10)
    hit(battle, RAT, 19)
    bending.undo(battle, None)
    hit(battle, OTHER_RAT, 4)
    hit(battle, ASH, 7)
    healths = [(beat.party_health, beat.foes_health) for beat in party_of(cast).course.beats]
    assert healths == [(full, 60), (full, 50), (full, 46), (full - 7, 46)]


def test_the_charts_table_tells_each_wave_fall_and_nudge_in_its_round(cast, battle):
    hit(battle, RAT, 15)
    wait(battle, 3)
    hit(battle, RAT, 15)
    bending.bend(battle, None, lambda state: nudge(state, Nudge(NudgeKind.TIRES, (OTHER_RAT,), attack=-2)))
    bending.bend(battle, None, lambda state: bends.set_health(state, ASH, 0))
    (chart,) = charts_of([party_of(cast).course])
    assert [[moment.text for moment in each.moments if moment.kind != "turn"] for each in chart.rounds] == [
        ["The party faced Rat × 2."],
        ["Rat 1 fell.", "A foe tires. Rat 2’s attack goes from 5 to 3.", "Ash fell."],
    ]
    page = drawn(cast, "battle_chart session")
    assert all(f'<svg class="pin {kind}"' in page for kind in ("foe-fell", "nudge", "hero-fell"))


@pytest.mark.parametrize(
    ("healths", "beat", "text"),
    [
        (
            [(90, 50), (40, 50), (40, 30), (20, 30), (20, 10), (20, 0)],
            4,
            "The party drew ahead, and stayed there.",
        ),
        ([(90, 50), (50, 50), (30, 50), (0, 50)], 2, "The foes drew ahead, and stayed there."),
        ([(90, 30), (80, 70), (80, 0)], 1, "The foes came closest, with 70 health to the party’s 80."),
        ([(40, 90), (40, 45), (0, 45)], 1, "The party came closest, with 40 health to the foes’ 45."),
    ],
)
def test_the_turning_point_is_the_last_crossing_or_else_the_closest_call(healths, beat, text):
    turn = turning_point(course(*healths))
    assert (turn.beat, turn.text) == (beat, text)


@pytest.mark.parametrize(
    "healths", [[(90, 50), (90, 20), (90, 0)], [(90, 50), (60, 50)], [(90, 50), (50, 50)]]
)
def test_a_battle_that_never_turned_is_given_no_turning_point(healths):
    assert turning_point(course(*healths)) is None


def test_parties_are_drawn_on_one_scale():
    small, large = charts_of([course((50, 50), (50, 0)), course((100, 100), (100, 0))])
    assert (small.party, large.party) == ("0.0,54.0 100.0,54.0", "0.0,8.0 100.0,8.0")


def test_parties_stand_side_by_side_under_their_names(cast):
    give_heroes(cast)
    for member, damage in ((cast.participant, 0), (cast.classmate, 5)):
        hit(start(cast, [member], session=cast.session), 1, damage)
    shown = words(cast, "evidence session 'bounces'")
    assert "Red Foxes 1 of 1 blow bounced off" in shown
    assert "Blue Herons 0 of 1 blow bounced off" in shown
    Battle.objects.filter(projector__party=2).update(party_name="Back row")
    assert [party.name for party in parties_of(cast.session)] == ["Red Foxes", "Back row"]


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        ("targets", "On average, a party attacked 1.0 foes in round 1."),
        ("bounces", "In all, 1 of 4 blows bounced off."),
        ("rethinks", "Second chances taken in all: 4."),
        ("predictions", "In all, 3 of 4 predictions came true."),
        ("leaderboard", "With the leaderboard, 100% of blows went for points."),
        ("nudges", "In all: 0 to make it easier, 0 to make it harder, and 4 as hints."),
    ],
)
def test_a_hall_is_given_one_total(cast, kind, sentence):
    kinds = (TwistKind.SECOND_CHANCE, TwistKind.PREDICTIONS, TwistKind.LEADERBOARD)
    for damage in (0, 2, 3, 12):
        player = CharacterFactory(membership__workshop=cast.workshop).membership
        battle = start(cast, [player], session=cast.session, twists=[Twist(each) for each in kinds])
        twists.predict(battle, ASH, Guess.SCRATCH)
        hit(battle, 1, damage)
        bending.bend(battle, None, lambda state: give_hint(state, Hint.GANG_UP))
        bending.bend(battle, None, lambda state: bends.set_health(state, ASH, 0))
        twists.get_up(battle, ASH)
    assert sentence in words(cast, f"evidence session '{kind}'")


def test_a_rehearsal_is_not_in_the_debrief_and_a_later_battle_is_not_in_the_record(cast):
    battles = []
    for days_ago in (9, 7, 0):
        battles.append(battle := start(cast, session=cast.session))
        hit(battle, RAT, 5)
        finish(battle)
        Battle.objects.filter(pk=battle.pk).update(started_at=battle.started_at - timedelta(days=days_ago))
    the_day = battles[2].started_at - timedelta(days=7)
    assert [party.battle for party in parties_of(cast.session)] == [battles[2]]
    assert [party.battle for party in parties_of(cast.session, the_day)] == [battles[1]]


def test_targets_are_the_different_foes_attacked_in_each_round(cast):
    battle = start(cast, session=cast.session, twists=[Twist(TwistKind.FOG, ends=Moment(round=2))])
    for first, second in ((RAT, OTHER_RAT), (RAT, RAT)):
        hit(battle, first, 2)
        hit(battle, second, 2)
        hit(battle, ASH, 1)
        hit(battle, BIRCH, 1)
    rounds = findings.targets(party_of(cast)).rounds
    assert [(len(each.foes), each.in_fog) for each in rounds] == [(2, True), (1, False)]
    assert "Round 1 2 attacked fog Round 2 1 attacked" in words(cast, "evidence session 'targets'")


def test_a_blow_that_wins_by_one_has_not_bounced_and_foes_blows_are_not_counted(cast, battle):
    hit(battle, RAT, 0)
    hit(battle, OTHER_RAT, 1)
    hit(battle, ASH, 0)
    assert findings.bounces(party_of(cast)).lines == ["Blows that bounced off: 1 of 2.", "Off Rat: 1 of 2."]


def test_what_the_fallen_said_is_shown_as_text_without_a_name_until_it_is_undone(cast):
    battle = start(cast, session=cast.session, twists=[Twist(TwistKind.SECOND_CHANCE)])
    hit(battle, RAT, 3)
    for hero, said in ((BIRCH, ""), (ASH, "Hit the <b>imp</b> first")):
        bending.bend(battle, None, lambda state, hero=hero: bends.set_health(state, hero, 0))
        twists.get_up(battle, hero, said)
    page = drawn(cast, "evidence session 'rethinks'")
    assert "Hit the &lt;b&gt;imp&lt;/b&gt; first" in page
    assert "1 said it aloud" in page
    assert "Ash" not in page
    bending.undo(battle, None)
    assert findings.rethinks(party_of(cast)).lines == ["Heroes who got up again: 1."]


def test_predictions_are_set_against_results(cast):
    battle = start(cast, session=cast.session, twists=[Twist(TwistKind.PREDICTIONS)])
    for hero, damage in ((ASH, 2), (BIRCH, 12)):
        twists.predict(battle, hero, Guess.WALLOP)
        hit(battle, RAT, damage)
    shown = words(cast, "evidence session 'predictions'")
    assert "1 of 2 predictions came true" in shown
    assert findings.predictions(party_of(cast)).wallops == findings.Share(1, 2)


def test_targets_are_compared_with_and_without_the_leaderboard(cast):
    foes = [(FoeFactory(name="Badge", speed=0), 1), (FoeFactory(name="Dragon", speed=0, rank="boss"), 1)]
    board = Twist(TwistKind.LEADERBOARD, ends=Moment(round=2))
    battle = start(cast, foes=foes, session=cast.session, twists=[board])
    badge, dragon = (foe.id for foe in sorted(state_of(battle).side(False), key=lambda foe: foe.name))
    hit(battle, badge, 15)
    hit(battle, badge, 15)
    wait(battle)
    hit(battle, dragon, 2)
    under, after = findings.leaderboard(party_of(cast)).aims
    assert (under.for_points, under.with_a_choice) == (findings.Share(2, 2), 2)
    assert (after.for_points, after.with_a_choice) == (findings.Share(0, 1), 0)
    assert "With the leaderboard 100%" in words(cast, "evidence session 'leaderboard'")


def test_nudges_say_which_way_they_went(cast, battle):
    hit(battle, RAT, 3)
    for what in (Nudge(NudgeKind.ENRAGED, (RAT,), attack=2), Nudge(NudgeKind.FLEES, (OTHER_RAT,))):
        bending.bend(battle, None, lambda state, what=what: nudge(state, what))
    bending.bend(battle, None, lambda state: give_hint(state, Hint.GANG_UP))
    assert [steer.way for steer in findings.nudges(party_of(cast)).steers] == ["harder", "easier", "hint"]
    assert "Rat 2 leaves the battle." in words(cast, "evidence session 'nudges'")


@pytest.mark.parametrize("kind", Evidence)
def test_evidence_that_is_missing_says_so(cast, kind):
    assert "No battle has been fought" in words(cast, f"evidence session '{kind}'")
    battle = start(cast, session=cast.session)
    wait(battle, 2)
    hit(battle, ASH, 3)
    assert SOURCES[kind].instead in words(cast, f"evidence session '{kind}'")


def test_a_contribution_counts_healing_and_helping_beside_damage(cast, battle):
    mend = SkillFactory(effect="heal", aim="allies").as_ability()

    def equip(state):
        state, events = bends.set_health(state, BIRCH, state.fighters[BIRCH].full_health - 6)
        state.help_allowed, ash = True, state.fighters[ASH]
        ash.actives, ash.uses = (replace(mend, dice=1),), 1
        return state, events

    bending.bend(battle, None, equip)
    act(battle, Move("skill", (0,), (BIRCH,)), 20)
    hit(battle, RAT, 19)
    hit(battle, ASH, 2)
    wait(battle)
    hit(battle, RAT, 11)
    wait(battle, 2)
    act(battle, Move("help", (), (BIRCH,)))
    done = contribution_of(parties_of(cast.session), cast.participant)
    assert {tally.deed: tally.amount for tally in done.tallies} == {
        Deed.HEALED: 6,
        Deed.HELPED: 1,
        Deed.DAMAGE: 11,
        Deed.FINISHED: 1,
        Deed.TOOK: 1,
    }
    assert "Birch" not in drawn(cast, "contribution session me")


def test_someone_who_did_not_fight_has_no_contribution(cast, battle):
    hit(battle, RAT, 3)
    assert contribution_of(parties_of(cast.session), cast.facilitator) is None
