"""Each starter chapter's twist, played with a console, a projector and two phones."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Battle, Rethink
from battles.play import bending, moves
from battles.play.twist_record import twisting_of
from battles.rules import bends
from tests.battles.playing import state_of
from tests.browser.looks import inspect
from tests.browser.sizes import LAPTOP, PHONE
from tests.browser.stage import Troupe

WALL = {"width": 1280, "height": 720}
EXPECTED = re.compile(r"about \d+ damage")
pytestmark = pytest.mark.usefixtures("transactional_db", "forecasts_in_a_thread")


class Room:
    """Wren and Old Flint have phones. Marigold and Brother Moss are played from the console."""

    def __init__(self, screen, chapter, edit=lambda twists: None):
        troupe = Troupe(4, crystals=2 * (chapter - 1))
        self.encounter = troupe.workshop.encounters.all()[chapter - 1]
        edit(self.encounter.twists)
        self.encounter.save()
        client = Client()
        client.force_login(troupe.user)
        form = {"heroes": [each.pk for each in troupe.party], "encounter": self.encounter.pk}
        client.post(
            reverse("battle_setup", args=[troupe.workshop.pk]),
            form | {"nudging": "off", "difficulty": "as_written"},
        )
        self.console, self.wall = screen(troupe.user), screen(size=WALL)
        self.wren, self.flint = (screen(each.user, PHONE) for each in troupe.party[:2])
        self.everyone = (self.console, self.wall, self.wren, self.flint)
        self.console.goto(self.battle.get_absolute_url())
        self.wall.goto(troupe.link)
        for phone in (self.wren, self.flint):
            phone.goto(reverse("battle_now", args=[troupe.workshop.pk]))

    @property
    def battle(self):
        return Battle.objects.get()

    @property
    def cue(self):
        return self.console.get_by_label("Cue", exact=True)

    def id_of(self, name):
        return next(fighter.id for fighter in state_of(self.battle).fighters if fighter.name == name)

    def skip_to(self, name, round_=1):
        acting = self.id_of(name)
        while (state := state_of(self.battle)).round < round_ or state.acting != acting:
            bending.bend(self.battle, None, bends.skip_turn)
        self.caught_up()

    def set_health(self, name, health):
        bending.bend(self.battle, None, lambda state: bends.set_health(state, self.id_of(name), health))
        self.caught_up()

    def caught_up(self):
        expect(self.console.locator("#seen")).to_have_value(str(self.battle.last_step))

    def strike(self, phone, foe, attack, defense):
        """With real dice: the player taps each of theirs, and the console types the foe's."""
        moves.set_options(self.battle, typed_dice=True)
        step, actions = self.battle.last_step, state_of(self.battle).actions_left
        expect(phone.locator("#seen")).to_have_value(str(step))
        expect(phone.get_by_role("heading", name="Your turn!")).to_be_visible()
        phone.get_by_role("button", name=re.compile(f"^{foe}")).first.click()
        for _ in range(actions):
            asked = phone.locator("input[name=asked]").get_attribute("value")
            phone.get_by_role("button", name=str(attack), exact=True).click()
            expect(phone.locator(f"#die-{asked}")).to_have_count(0)
        expect(self.console.get_by_label(f"Roll a d20 for {foe}’s defense")).to_be_focused()
        self.console.keyboard.type(f"{defense}\n")
        expect(self.console.locator("#seen")).to_have_value(str(step + 1))

    def look(self, name, *pages):
        for page in pages:
            inspect(page, f"twist-{name}", [page.viewport_size])
        assert self.console.evaluate("document.documentElement.scrollHeight") <= LAPTOP["height"]


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_help_fades_from_coaching_to_expected_damage_to_nothing(screen):
    room = Room(screen, 1)
    expect(room.cue).to_contain_text("Tell each player whom to attack")
    room.skip_to("Wren")
    room.strike(room.wren, "Straw Dummy 1", 6, 4)
    for page in room.everyone:
        expect(page.get_by_text(re.compile("Wren rolled 6 .* is the damage"))).to_be_visible()
    room.look("coaching", room.console, room.wall)

    room.skip_to("Wren")
    room.console.get_by_role("button", name="Call in").first.click()
    expect(room.cue).to_contain_text("Which one, and why?")
    expect(room.cue).to_contain_text("Something drops off the stable roof")
    for page in room.everyone:
        expect(page.get_by_text("Wren rolled 6")).to_have_count(0)
    expect(room.wren.get_by_text(EXPECTED).first).to_be_visible()
    room.console.keyboard.press("k")
    expect(room.cue).to_have_count(0)

    press(room.console, "Call in")
    expect(room.cue).to_contain_text("Be quiet")
    for page in room.everyone:
        expect(page.get_by_text(EXPECTED)).to_have_count(0)
    press(room.console, "Twists")
    switch = room.console.get_by_role("form", name="Expected damage hidden")
    expect(switch).to_be_visible()
    inspect(room.console, "twist-switches", [LAPTOP])
    press(switch, "Switch off")
    expect(room.wren.get_by_text(EXPECTED).first).to_be_visible()


def test_fog_hides_plans_and_then_a_huddle_is_timed_on_every_screen(screen):
    room = Room(screen, 2)
    room.skip_to("Wren")
    for page in (room.wall, room.wren, room.flint):
        expect(page.locator("#fog")).to_be_visible()
    slinger = re.compile("^Goblin Slinger 1")
    expect(room.flint.get_by_role("button", name=slinger)).to_have_count(0)

    room.skip_to("Wren", 2)
    expect(room.cue).to_contain_text("Round 1 is over: read the story, and start the huddle.")
    expect(room.wall.get_by_text("A wind gets up")).to_be_visible()
    # This phone's clock is an hour out.
    room.flint.add_init_script("const now = Date.now; Date.now = () => now() + 3600000")
    press(room.cue, "Start the huddle")
    expect(room.console.get_by_role("timer")).to_be_visible()
    room.flint.reload()
    for page in room.everyone:
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"1:\d\d"))
    expect(room.wren.get_by_role("heading", name="Your turn!")).to_have_count(0)
    room.look("huddle", room.wall, room.wren)

    press(room.console, "End the huddle")
    expect(room.wren.get_by_role("heading", name="Your turn!")).to_be_visible()
    expect(room.cue).to_contain_text("talk is free")
    room.flint.get_by_role("button", name=slinger).first.click()
    expect(room.wall.locator(".marks")).to_have_count(1)


def test_a_party_with_no_facilitator_huddles_and_plays_on_by_itself(screen):
    room = Room(screen, 2, lambda twists: twists[1].update(seconds=5))
    press(room.console, "Twists")
    press(room.console, "Cues run themselves")
    expect(room.console.locator("#sheet")).to_be_hidden()
    room.console.close()
    while state_of(room.battle).round == 1:
        bending.bend(room.battle, None, bends.skip_turn)
    assert state_of(room.battle).acting == room.id_of("Wren")
    expect(room.wall.locator("#fog")).to_have_count(0)
    expect(room.wall.get_by_text("A wind gets up")).to_be_visible()
    expect(room.wall.get_by_role("timer")).to_have_count(0)
    expect(room.wren.get_by_role("heading", name="Your turn!")).to_be_visible()
    [huddle] = twisting_of(room.battle).record.pauses
    assert huddle.ends - huddle.began == pytest.approx(5)


def test_bounces_are_counted_and_the_fallen_get_up_by_typing_or_saying(screen):
    room = Room(screen, 3)
    room.skip_to("Wren")
    room.strike(room.wren, "Bridge Troll", 1, 20)
    for page in room.everyone:
        expect(page.get_by_text("1 blow has bounced off")).to_be_visible()

    room.set_health("Wren", 0)
    expect(room.wall.get_by_text("Wren may get up")).to_be_visible()
    room.wren.get_by_label("What would you do differently?").fill("Leave the <b>troll</b> till last")
    expect(room.wren.get_by_text("out of this battle")).to_have_count(0)
    room.look("fallen", room.console, room.wren)
    room.set_health("Marigold", 0)
    press(room.wren, "Get up")
    for page in room.everyone:
        expect(page.get_by_text("Wren gets up: “Leave the <b>troll</b> till last”")).to_be_visible()

    expect(room.cue).to_contain_text("Marigold is down")
    press(room.cue, "Get up")
    expect(room.console.get_by_text("Ask what they would do differently")).to_have_count(0)
    assert all(hero.standing for hero in state_of(room.battle).fighters if hero.hero)
    assert Rethink.objects.get().membership.name == "Sample Ada"


def test_players_predict_without_hints_and_a_quiz_interrupts_one_round(screen):
    room = Room(screen, 4)
    room.skip_to("Wren")
    press(room.wren, "A wallop")
    expect(room.wall.get_by_text("Wren predicts a wallop")).to_be_visible()
    for page in room.everyone:
        expect(page.get_by_text(EXPECTED)).to_have_count(0)
    room.look("prediction", room.wren)
    room.strike(room.wren, "Stone Gargoyle", 2, 19)
    for page in (room.console, room.wall, room.wren):
        expect(page.get_by_text("Wren predicted a wallop, but did 1 damage: a scratch.")).to_be_visible()

    room.skip_to("Wren", 4)
    expect(room.cue).to_contain_text("a brass trumpet")
    press(room.cue, "Start the quiz")
    for page in (room.console, room.wall, room.wren):
        expect(page.get_by_role("heading", name="What is the capital of Peru?")).to_be_visible()
    expect(room.wren.get_by_role("button", name="Stone Gargoyle")).to_have_count(0)
    room.look("quiz", room.console, room.wall)
    press(room.wren, "Cusco")
    expect(room.wall.get_by_text("Wrong! The answer is Lima.")).to_be_visible()
    expect(room.wren.get_by_role("button", name="Stone Gargoyle").first).to_be_visible()
    room.skip_to("Marigold")
    press(room.console, "Ottawa")
    expect(room.wall.get_by_text("Correct! The answer is Ottawa.")).to_be_visible()
    room.skip_to("Wren", 5)
    expect(room.cue).to_contain_text("a sock in the trumpet")
    expect(room.wren.get_by_role("button", name="Stone Gargoyle").first).to_be_visible()


def test_the_leaderboard_scores_finishing_blows_doubles_and_is_smashed(screen):
    room = Room(screen, 5)
    for round_, phone, hero, mimic, points in (
        (1, room.wren, "Wren", "Badge Mimic 1", 10),
        (2, room.flint, "Old Flint", "Badge Mimic 2", 20),
    ):
        room.skip_to(hero, round_)
        room.set_health(mimic, 1)
        room.strike(phone, mimic, 10, 10)
        for page in room.everyone:
            leader = page.get_by_label("The leaderboard").get_by_role("listitem").first
            expect(leader).to_contain_text(re.compile(rf"{hero}\s*{points}"))
    expect(room.wall.get_by_text("Double points!")).to_be_visible()
    expect(room.wall.get_by_label("The leaderboard")).not_to_contain_text("Sample")
    room.look("leaderboard", room.wall, room.wren)

    room.skip_to("Wren", 4)
    press(room.cue, "Smash the leaderboard")
    for page in (room.wall, room.wren, room.flint):
        expect(page.locator("#wreck-news")).to_be_visible()
    expect(room.wall.get_by_text("A stray blow catches the great slate")).to_be_visible()
    expect(room.console.get_by_label("The leaderboard")).to_have_count(0)
    room.look("smashed", room.wall)
