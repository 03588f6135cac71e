"""The projector's moments. Motion is held still as it starts, so that no test has to race it."""

import re

import pytest
from playwright.sync_api import expect

from battles.models import Foe
from battles.play import closing, moves
from battles.play.bending import bend, undo
from battles.rules import bends
from battles.rules.events import Hint
from battles.rules.nudges import Nudge, give_hint, nudge
from battles.rules.state import NudgeKind
from battles.twists import Twist, TwistKind
from characters.hero_names import FAMILY_NAMES, FIRST_NAMES
from characters.models import Character
from runner.agenda import ScenePage
from runner.models import Scene
from runner.running import go_to
from tabletop.engine import Move
from tests.battles.playing import declare, start, state_of
from tests.browser.looks import inspect
from tests.browser.sizes import PROJECTOR
from tests.browser.stage import Troupe
from tests.characters.factories import FoeFactory

SMALL = {"width": 1280, "height": 720}
SIZES = (SMALL, PROJECTOR, {"width": 1024, "height": 768})
HOLD_STILL = "document.addEventListener('live:drawn', () => document.getAnimations().forEach(a => a.pause()))"
# When the first animation of the first such element starts, and when it ends.
TIMING = """selector => {
    const {delay, duration} = document.querySelector(selector).getAnimations()[0].effect.getTiming();
    return [delay, delay + duration];
}"""
FONT_SIZES = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
CUT_OFF = """() => {
    const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
        && inner.top >= outer.top - 3 && inner.bottom <= outer.bottom + 3;
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const names = document.querySelectorAll(".plate > b, .arena-turn b, .arena-corner > *, .sum-verdict b");
    return [...names].filter(name => {
        const words = new Range();
        words.selectNodeContents(name);
        const room = name.closest(".plate, .arena-turn, .arena-corner, .sum").getBoundingClientRect();
        const others = [...document.querySelectorAll(".plate")].filter(plate => !plate.contains(name));
        const lines = words.getClientRects().length;
        return !within(words.getBoundingClientRect(), room) || lines > name.textContent.split(" ").length
            || others.some(plate => overlap(plate.getBoundingClientRect(), room))
            || !within(room, document.documentElement.getBoundingClientRect());
    }).map(name => name.textContent);
}"""


def watch(screen, battle, moving=False):
    wall = screen(size=SMALL)
    if moving:
        wall.emulate_media(reduced_motion="no-preference")
    wall.goto(battle.projector.get_absolute_url())
    wall.evaluate(HOLD_STILL)
    return wall


def caught_up(wall, battle):
    battle.refresh_from_db()
    expect(wall.locator(".arena")).to_have_attribute("data-step", str(battle.last_step))


def attack(battle, target=2):
    moves.play(battle, None, Move("attack", (target, 1)))


def troll(cast):
    return start(cast, foes=[(FoeFactory(name="Troll", speed=0, health=60), 1)])


def test_a_blow_flies_then_the_dice_land_then_it_tells_and_the_next_move_cuts_it_short(screen, cast):
    battle = troll(cast)
    wall = watch(screen, battle, moving=True)
    attack(battle)
    caught_up(wall, battle)
    flight, dice, damage = (wall.evaluate(TIMING, each) for each in (".slash", ".sum .die", ".figure-change"))
    bar = wall.evaluate(
        """() => document.getAnimations().map(animation => animation.effect)
            .find(effect => effect.target.matches(".foe .gauge") && effect.pseudoElement == "::after")
            .getTiming().delay"""
    )
    assert flight[0] < dice[0] and dice[1] <= damage[0] == bar
    # Nothing has moved yet, and the page is already the battle as it stands.
    expect(wall.locator("#place-2 .gauge")).to_have_text(f"{state_of(battle).fighters[2].health}/60")
    expect(wall.locator(".arena-turn b")).to_have_text("Sample Zoe")

    wall.evaluate("window.first = document.getAnimations()")
    moves.play(battle, None, Move("end"))
    caught_up(wall, battle)
    assert wall.evaluate("first.map(animation => animation.playState).filter(state => state != 'idle')") == []
    expect(wall.locator(".effects *")).to_have_count(0)


def test_reduced_motion_gets_the_same_facts_with_nothing_moving(screen, cast):
    battle = troll(cast)
    wall = watch(screen, battle)
    attack(battle)
    caught_up(wall, battle)
    damage = 60 - state_of(battle).fighters[2].health
    assert wall.evaluate("document.getAnimations().length") == 0
    expect(wall.locator("#place-2 .figure-change")).to_have_text(f"−{damage}")
    expect(wall.locator(".sum-verdict b")).to_have_text(f"{damage} damage")
    expect(wall.locator(".sum .die")).to_have_count(2)
    inspect(wall, "arena-blow", [PROJECTOR])


def test_frost_hiding_falling_a_hint_and_each_nudge_have_a_look_of_their_own(screen, cast):
    battle = start(cast, foes=[(FoeFactory(name="Rat", speed=0), 3)])
    wall = watch(screen, battle, moving=True)
    looks = []

    def shows(change, selector, text):
        bend(battle, None, change)
        caught_up(wall, battle)
        expect(wall.locator(selector)).to_contain_text(text)
        pieces = wall.locator(".effects *").evaluate_all("all => all.map(each => each.className || 'token')")
        looks.append(frozenset(pieces))

    shows(lambda s: bends.set_condition(s, 2, "frozen", True), "#place-2 .frozen", "Frozen")
    shows(lambda s: bends.set_condition(s, 0, "hidden", True), "#place-0 .unseen", "Hidden")
    shows(lambda s: bends.set_health(s, 1, 0), "#place-1 .down", "Down")
    shows(lambda s: give_hint(s, Hint.GANG_UP), ".herald", "finish it together")
    for what, selector, text in [
        (Nudge(NudgeKind.CRACKS, (2,), defense=-2), "#place-2 .figure-change", "−2 defense"),
        (Nudge(NudgeKind.ENRAGED, (3,), attack=4), ".herald.threat", "attack goes from 5 to 9"),
        (Nudge(NudgeKind.FLEES, (4,)), ".herald.relief", "Rat 3 leaves the battle"),
        (Nudge(NudgeKind.TIRES, (3,), attack=-4), ".herald.relief", "A foe tires"),
    ]:
        shows(lambda s, what=what: nudge(s, what, "So it goes."), selector, text)
    assert len(set(looks)) == len(looks)
    undo(battle, None)
    bend(battle, None, lambda s: nudge(s, Nudge(NudgeKind.FLEES, (3,)), "Off goes Rat 2."))
    expect(wall.locator(".herald p")).to_have_text("Off goes Rat 2.")


def test_a_chapter_from_its_title_card_to_its_spoils_fetches_its_scene_once(screen, transactional_db):
    troupe = Troupe(3, crystals=2)
    session = troupe.sessions[2]
    go_to(session, ScenePage(Scene.OPENING))
    wall = screen(size=SMALL)
    wall.goto(troupe.link)
    expect(wall.get_by_role("heading", name="Overcoming failure")).to_be_visible()
    inspect(wall, "title-card", [PROJECTOR])
    go_to(session, ScenePage(Scene.OPENING, 4))
    expect(wall.locator(".slide-picture")).to_have_attribute("src", re.compile("troll"))

    battle = start(troupe, troupe.party, session=session, encounter=session.topic.encounters.get())
    expect(wall.locator(".herald")).to_contain_text("Bridge Troll")
    boss, hero = (wall.locator(f"{side} .token").first.bounding_box() for side in (".boss", ".standee.hero"))
    assert boss["width"] > 1.8 * hero["width"]
    bend(battle, None, lambda state: bends.call_wave(state, 1))
    expect(wall.locator("#story")).to_contain_text("MINOR REVISIONS")
    story = wall.locator("#story").bounding_box()
    assert all(
        each.bounding_box()["x"] > story["x"] + story["width"] for each in wall.locator(".foe .plate").all()
    )
    inspect(wall, "arena-wave", [PROJECTOR])

    declare(battle)
    expect(wall.locator(".outcome.won")).to_contain_text("Victory!")
    inspect(wall, "arena-victory", [PROJECTOR])
    closing.close(battle, None)
    expect(wall.locator(".highlights")).to_contain_text("The party faced Bridge Troll")
    expect(wall.locator(".levelled")).to_have_count(3)
    expect(wall.locator(".unlock").first).to_contain_text("New: ")
    inspect(wall, "spoils", [PROJECTOR])
    fetched = wall.evaluate(
        "performance.getEntriesByType('resource').map(each => [each.name, each.transferSize])"
    )
    assert len([name for name, size in fetched if "scenes/gorge" in name and size]) == 1


@pytest.mark.parametrize(("result", "words"), [("lost", "Defeat"), ("time", "Time called")])
def test_the_other_endings_are_moments_too(screen, cast, result, words):
    battle = troll(cast)
    wall = watch(screen, battle, moving=True)
    declare(battle, result)
    expect(wall.locator(f".outcome.{result} #result")).to_have_text(words)
    assert wall.locator("#result").evaluate("heading => heading.getAnimations().length") == 1
    expect(wall.locator(".arena-turn")).to_have_count(0)


def test_the_fastest_is_said_to_go_first_only_until_they_have_gone(screen, cast):
    battle = troll(cast)
    wall = watch(screen, battle)
    expect(wall.locator("#sum")).to_contain_text("The fastest goes first.")
    for _ in range(3):
        moves.play(battle, None, Move("end"))
        caught_up(wall, battle)
        expect(wall.locator("#opening p")).to_have_text("Waiting for a blow.")
    declare(battle, "time")
    expect(wall.locator("#opening")).to_have_count(0)


def test_there_is_no_sound_until_it_is_switched_on(screen, cast):
    battle = troll(cast)
    wall = watch(screen, battle)
    wall.evaluate("""() => {
        const start = OscillatorNode.prototype.start;
        window.notes = 0;
        OscillatorNode.prototype.start = function (when) { notes += 1; start.call(this, when); };
    }""")

    def notes_of_a_blow(target):
        before = wall.evaluate("notes")
        attack(battle, target)
        caught_up(wall, battle)
        return wall.evaluate("notes") - before

    assert notes_of_a_blow(2) == 0
    wall.keyboard.press("s")
    expect(wall.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "true")
    assert notes_of_a_blow(2) > 0
    wall.get_by_role("button", name="Sound").click()
    assert notes_of_a_blow(0) == 0


def test_no_name_is_cut_off_at_any_size_of_party_or_screen(screen, transactional_db):
    troupe = Troupe(8)
    longest = Foe.objects.get(key="goblin-shieldbearer")
    examiner = Foe.objects.get(key="clockwork-examiner")
    wall = screen(size=SMALL)
    for heroes, foes in [(3, [(examiner, 1)]), (8, [(longest, 14)]), (8, [(examiner, 2), (longest, 12)])]:
        battle = start(troupe, troupe.party[:heroes], foes)
        while state_of(battle).fighters[state_of(battle).acting].hero:
            moves.play(battle, None, Move("end"))
        attack(battle, 0)
        wall.goto(troupe.link)
        expect(wall.locator(".standee")).to_have_count(heroes + sum(count for _, count in foes))
        for size in SIZES:
            wall.set_viewport_size(size)
            wall.evaluate("dispatchEvent(new Event('resize'))")
            assert wall.evaluate(CUT_OFF) == [], size
        wall.set_viewport_size(SMALL)
        assert min(wall.locator(".plate > b").evaluate_all(FONT_SIZES)) >= 17
        closing.close(declare(battle, "time"), None)


def test_the_leaderboard_has_room_for_the_longest_name_that_the_site_makes(screen, transactional_db):
    troupe = Troupe(8)
    name = f"{max(FIRST_NAMES, key=len)} {max(FAMILY_NAMES, key=len)}"
    Character.objects.filter(membership=troupe.party[0]).update(name=name)
    wall = watch(screen, start(troupe, troupe.party, twists=[Twist(TwistKind.LEADERBOARD)]))
    shown = wall.locator("#leaderboard").get_by_text(name)
    for size in SIZES:
        wall.set_viewport_size(size)
        wall.evaluate("dispatchEvent(new Event('resize'))")
        assert shown.evaluate("name => name.scrollWidth <= name.parentElement.clientWidth"), size
