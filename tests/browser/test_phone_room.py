"""The most crowded turns that the starter campaign can give, on a small phone."""

from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Battle, Foe
from battles.play import moves, twists
from battles.play.bending import bend
from battles.play.lineup import hero_entrants, picked_waves
from battles.play.plans import set_plan
from battles.play.timing import Timing
from battles.play.twist_record import twists_to_play
from battles.rules import ENGINE, Lineup, bends
from battles.rules.events import Hint
from battles.rules.nudges import give_hint
from battles.twists.record import Guess
from characters.heroes import heroes_of
from characters.models import Character
from crystals.amounts import Amounts
from crystals.ledger import pay
from runner.starting import start_battles
from tabletop.engine import Move
from tests.battles.playing import state_of
from tests.browser.looks import SCREENSHOTS, inspect
from tests.browser.stage import Troupe

SMALL_PHONE = {"width": 360, "height": 640}
HEROES, FOES = 8, 14
SPARE_FOE = HEROES + FOES
FAULTS = """() => {
    const controller = document.getElementById("controller"), faults = [];
    if (controller.offsetHeight > innerHeight) faults.push(`it is ${controller.offsetHeight} px tall`);
    if (document.documentElement.scrollWidth > innerWidth) faults.push("it scrolls sideways");
    for (const control of controller.querySelectorAll("a, button, input")) {
        const box = control.getBoundingClientRect(), name = control.textContent.trim() || control.value;
        if (!box.width) continue;
        if (Math.min(box.width, box.height) < 24) faults.push(`${name} is too small`);
        if (box.top < -1 || box.bottom > innerHeight + 1) faults.push(`${name} is off the screen`);
    }
    for (const plate of controller.querySelectorAll(".foe-plate, .at-heroes .aim > *")) {
        const [inner, outer] = [plate, plate.closest("li, .aim")].map(each => each.getBoundingClientRect());
        const isSeen = inner.height && getComputedStyle(plate).visibility === "visible";
        if (isSeen && inner.top < outer.top - 1) faults.push(`${plate.textContent} overflows its tile`);
    }
    return faults;
}"""


class Crowd:
    """Eight heroes with the longest names, every skill and four actions, just hit by fourteen foes."""

    def __init__(self, screen, chapter):
        self.screen, self.chapter, self.troupe = screen, chapter, Troupe(HEROES, crystals=15)
        party, session = self.troupe.party, self.troupe.sessions[chapter - 1]
        for member in party:
            pay(member, Amounts(speed=26), "More work", "more")
            name = f"Hawthorn Copperkettle the Unfootnoted {member.pk % 100:02}"
            Character.objects.filter(membership=member).update(name=name)
        foe, encounter = Foe.objects.get(key="goblins-in-a-coat"), session.topic.encounters.get()
        foe.speed, foe.health = 59, 999
        heroes = hero_entrants(heroes_of(party).values(), session)
        [self.battle] = start_battles(
            self.troupe.workshop,
            [Lineup(heroes, picked_waves([(foe, FOES + 1)]), help_allowed=True)],
            session=session,
            encounter=encounter,
            twists=twists_to_play(encounter),
            timing=Timing(turn_seconds=120),
        )
        Battle.objects.update(party_number=1, party_name="The Committee for Peer Review")
        while not self.acting.hero:
            blows = [c for c in ENGINE.choices(self.state) if c.kind == "attack" and c.args[1] == 4]
            self.play(Move("attack", blows[self.acting.id % len(blows)].args))

    @property
    def state(self):
        return state_of(self.battle)

    @property
    def acting(self):
        return self.state.fighters[self.state.acting]

    def play(self, move):
        moves.play(self.battle, None, move)

    def bend(self, change):
        bend(self.battle, None, change)

    def phone_of(self, hero):
        member = next(member for member in self.troupe.party if member.pk == hero.ref)
        phone = self.screen(member.user, SMALL_PHONE)
        phone.goto(reverse("battle_now", args=[member.workshop_id]))
        return phone

    def check(self, phone, name):
        """Every way to act is tried in turn."""
        ways = phone.locator("[name=way-to-act]:visible").all()
        for number, way in enumerate(ways or [None]):
            if way:
                # Playwright scrolls the page about if it finds a new control still held against a double tap.
                expect(phone.locator("[data-local-settling]")).to_have_count(0)
                way.check()
            if SCREENSHOTS:
                phone.screenshot(path=Path(SCREENSHOTS) / f"crowded-{self.chapter}-{name}-{number}.png")
            assert phone.evaluate(FAULTS) == [], (name, number)
        return len(ways)

    def crowd_the_next_turn(self):
        """The next hero is helped and given a hint, and the foe that they planned to hit has fallen."""
        hero = self.state.fighters[ENGINE.view(self.state, None).up_next.id]
        if self.chapter != 2:
            self.bend(lambda state: bends.set_health(state, SPARE_FOE, 1))
            set_plan(self.battle, hero.ref, Move("attack", (SPARE_FOE, 1)))
        self.bend(lambda state: bends.set_health(state, SPARE_FOE, 0))
        self.play(Move("help", (), (hero.id,)))
        self.play(Move("attack", (HEROES, self.state.actions_left)))
        self.bend(lambda state: give_hint(state, Hint.GANG_UP))


def test_every_class_has_its_whole_turn_on_one_screen(screen, transactional_db):
    crowd = Crowd(screen, chapter=4)
    for turn in range(HEROES):
        phone = crowd.phone_of(crowd.acting)
        expect(phone.locator(".phone-bar .party-tag")).to_be_visible()
        expect(phone.get_by_role("button", name="A wallop")).to_be_visible()
        expect(phone.locator(".aim:visible")).to_have_count(FOES + (turn == 0))
        assert crowd.check(phone, f"hero-{turn}") == 6
        phone.close()
        if turn < HEROES - 1:
            crowd.crowd_the_next_turn()


@pytest.mark.parametrize("chapter", [1, 2, 3, 5])
def test_a_turn_fits_under_each_chapters_twists(screen, transactional_db, chapter):
    crowd = Crowd(screen, chapter)
    crowd.crowd_the_next_turn()
    phone = crowd.phone_of(crowd.acting)
    crowd.check(phone, "turn")
    inspect(phone, f"crowded-{chapter}", [SMALL_PHONE])

    if chapter == 2:
        twists.direct(crowd.battle, 0, twists.Order.END)
        twists.direct(crowd.battle, 1, twists.Order.START)
        expect(phone.get_by_text("Talk to each other.")).to_be_visible()
        expect(phone.locator("#ways-plan")).to_be_visible()
        crowd.check(phone, "huddle")
    if chapter == 3:
        crowd.bend(lambda state: bends.set_health(state, state.acting, 0))
        expect(phone.get_by_role("button", name="Get up")).to_be_visible()
        crowd.check(phone, "down")


def test_a_question_and_a_real_die_fit_too(screen, transactional_db):
    crowd = Crowd(screen, chapter=4)
    twists.predict(crowd.battle, crowd.acting.id, Guess.WALLOP)
    crowd.crowd_the_next_turn()
    moves.set_options(crowd.battle, typed_dice=True)
    twists.direct(crowd.battle, 2, twists.Order.START)
    phone = crowd.phone_of(crowd.acting)
    crowd.check(phone, "question")
    phone.get_by_role("button", name="Lima").click()
    expect(phone.locator("#quiz-answer")).to_be_attached()
    crowd.check(phone, "answered")
    phone.locator("[name=way-to-act]").first.check()
    phone.locator(".aim:visible").first.click()
    expect(phone.get_by_role("button", name="Roll it for me")).to_be_visible()
    crowd.check(phone, "die")


def test_nothing_gives_way_on_a_screen_that_has_room_or_that_must_scroll_anyway(screen, transactional_db):
    crowd = Crowd(screen, chapter=5)
    crowd.crowd_the_next_turn()
    phone = crowd.phone_of(crowd.acting)
    expect(phone.locator("#leaderboard")).to_be_hidden()
    for height in (1100, 300):
        phone.set_viewport_size({"width": 360, "height": height})
        expect(phone.locator("#leaderboard")).to_be_visible()
        phone.set_viewport_size(SMALL_PHONE)
        expect(phone.locator("#leaderboard")).to_be_hidden()
