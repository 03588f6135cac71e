"""Goblin Wars as people play it."""

import random

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from goblin_wars.bots.players import bot
from goblin_wars.rules import ENGINE
from goblin_wars.rules.state import Phase
from tabletop.dice import GivenDice, RandomDice
from tabletop.models import Table
from tabletop.tables import play
from tests.browser.card_tables import button_for, present_state, sit_down
from tests.browser.looks import inspect
from tests.browser.sizes import PHONE, PROJECTOR
from tests.goblin_wars import table as by_hand
from tests.goblin_wars.stored import big_fight, six_warlords, table_at


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, name):
    return page.get_by_role("checkbox", name=name)


def take_turn(page, state, chance):
    """Sends everyone into Combat, so that the game is short, and otherwise does as the bot would."""
    view, choices = ENGINE.view(state, ENGINE.decider(state)), ENGINE.choices(state)
    if state.phase is Phase.ACT:
        page.get_by_role("radio", name="Rival").first.check()
        page.locator("[data-leader]").check()
        page.get_by_role("button", name="Attack").click()
    elif state.phase is Phase.LOSSES:
        page.locator(".commands").get_by_role("button").click()
    else:
        move = bot(view, choices, chance)
        page.locator(button_for(move)).click()


def test_a_whole_game_between_two_people_and_a_bot(screen, host, monkeypatch):
    dice = RandomDice(2)
    monkeypatch.setattr(play, "RandomDice", lambda: dice)
    laptop, phone, wall = screen(host), screen(size=PHONE), screen(size=PROJECTOR)
    laptop.goto(reverse("games"))
    laptop.get_by_role("region", name="Goblin Wars").get_by_role("button", name="Open a table").click()
    phone.goto(reverse("table_join", args=[laptop.locator(".code").inner_text()]))
    sit_down(phone, laptop)
    laptop.get_by_role("button", name="Add").click()
    expect(laptop.locator("#seat-list")).to_contain_text("(bot)")
    Table.objects.update(pace="quick")
    wall.goto(laptop.get_by_role("link", name="Projector").get_attribute("href"))
    laptop.get_by_role("button", name="Deal the cards").click()

    pages, chance, moved = [laptop, phone], random.Random(1), set()
    for page in pages:
        expect(page.locator("#war-band li").first).to_be_visible()
        page.on("dialog", lambda dialog: dialog.accept())
    number, state = present_state()
    while (seat := ENGINE.decider(state)) is not None:
        if seat < len(pages):
            if seat not in moved:
                pages[seat].reload()
            expect(pages[seat].locator(f"#orders-{number}")).to_be_visible()
            take_turn(pages[seat], state, chance)
        moved.add(seat)
        wall.wait_for_function(
            "step => Number(document.querySelector('#wars').dataset.step) > step", arg=number
        )
        number, state = present_state()

    assert moved == {0, 1, 2}
    names = [seat.name for seat in Table.objects.get().players]
    expect(wall.locator("#result")).to_contain_text("draw" if state.winner is None else names[state.winner])
    expect(wall.locator("#war-band")).to_have_count(0)
    for seat, page in enumerate(pages):
        expect(page.locator(".warlord.out")).to_have_count(3 - len(state.standing()))
        assert ("You won!" in page.locator("#result").inner_text()) == (seat == state.winner)


def test_an_attack_is_put_together_by_keyboard_with_its_odds_and_a_warning(screen, host, monkeypatch):
    page, asked = screen(host, PHONE), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.goto(table_at(host, six_warlords().play("skip")).get_absolute_url())
    monkeypatch.setattr(play, "RandomDice", lambda: GivenDice([1]))
    expect(page.locator("#forecast")).to_contain_text("Sending 5 cards: expect 2.8 Kills. Pick a rival")
    button(page, "Choose a rival").press("Enter")
    page.keyboard.press("Space")
    expect(button(page, "Attack Ben")).to_be_in_viewport(ratio=1)
    inspect(page, "wars-attack")

    for name in ("crazy", "5a", "warlock"):
        card(page, name).press("Space")
    expect(page.locator("#forecast")).to_contain_text("Sending 4 cards: expect 1.5 Kills.")
    expect(page.locator("#leader-warning")).to_contain_text("Your Leader could be killed")
    button(page, "Attack Ben").press("Enter")
    assert asked == ["Your Leader could be killed in this fight, and you would be out. Go on?"]

    page.get_by_role("radio", name="Missiles").check()
    expect(page.locator("#forecast")).to_contain_text("Sending 1 card: expect 0.7 Kills.")
    expect(card(page, "5a")).to_be_disabled()
    card(page, "1S4").press("Enter")
    expect(page.locator("#battlefield")).to_contain_text("You attacking 1 Kill")
    expect(page.locator("#announcer")).to_contain_text("You shot at Ben.")
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("mode", "command", "told"), [("Combat", "End turn", "kept the peace"), ("Zap", "Zap Cat", "cast Zap")]
)
def test_ticked_cards_do_not_spoil_a_move_that_takes_none(screen, host, mode, command, told):
    page = screen(host)
    page.goto(table_at(host, six_warlords().play("skip")).get_absolute_url())
    page.get_by_role("radio", name="Rival: Cat").check()
    page.get_by_role("radio", name=mode).check()
    button(page, command).click()
    expect(page.locator(".game-log")).to_contain_text(f"You {told}")


def test_losses_are_chosen_on_a_phone_while_the_room_watches(screen, host):
    table = table_at(host, big_fight())
    page, wall = screen(host, PHONE), screen(size=PROJECTOR)
    wall.goto(reverse("table_projector", args=[table.key]))
    inspect(wall, "wars-projector", [PROJECTOR])
    assert wall.evaluate("document.documentElement.scrollHeight") <= PROJECTOR["height"]
    page.goto(table.get_absolute_url())
    expect(page.locator("#banner")).to_contain_text("4 Kills against you")
    inspect(page, "wars-losses")

    page.get_by_role("radio", name="1 token").check()
    card(page, "5a").check()
    lose = button(page, "Spend 1 token and lose 3 Goblins")
    expect(lose).to_be_disabled()
    card(page, "3a").uncheck()
    expect(lose).to_be_in_viewport(ratio=1)
    lose.click()
    expect(wall.locator(".game-log")).to_contain_text("spent 1 token and lost crazy, 2a and 5a")

    page.get_by_role("button", name="Bring back 5a").click()
    expect(wall.locator("#battlefield")).to_contain_text("brought back 5a")


def test_recruiting_and_a_challenge(screen, host, monkeypatch):
    page, position = (
        screen(host, PHONE),
        by_hand.Table("king 1a", "baron 2a", tokens=[3, 0], top="4a", row="5a"),
    )
    page.goto(table_at(host, position).get_absolute_url())
    monkeypatch.setattr(play, "RandomDice", lambda: GivenDice([3, 3]))
    expect(button(page, "Turn a card")).to_be_visible()
    page.locator("label.pile").click()
    recruit = page.get_by_role("button", name="Recruit 4a")
    expect(recruit).to_contain_text("33% to recruit. 83% with your tokens.")
    inspect(page, "wars-recruiting")
    recruit.click()
    button(page, "Pay 2 tokens").click()
    expect(page.locator(".attempt")).to_contain_text("4a (4) joined you for 2 tokens.")

    page.get_by_role("radio", name="Challenge").check()
    button(page, "Challenge Ben").click()
    button(page, "Stake 1").click()
    expect(page.locator("#battlefield")).to_contain_text("3 + 1 staked = 4")
    inspect(page, "wars-challenge")
