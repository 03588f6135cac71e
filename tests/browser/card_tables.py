"""What the browser tests of both card games need to follow a table."""

from playwright.sync_api import expect

from tabletop import steps
from tabletop.models import Table


def present_state():
    """The newest table's last step, by number, and its state."""
    table = Table.objects.latest("pk")
    step = steps.latest(table.game_id)
    return step.number, table.rules.engine.load_state(step.state)


def button_for(move):
    key = ":".join([move.kind, *map(str, move.args)])
    return f'button[value="{key}"]'


def sit_down(guest, host):
    """The guest takes a seat under a name that must stay text, and the host sees it."""
    guest.get_by_label("Your nickname").fill("Pip <b>")
    guest.get_by_role("button", name="Sit down").click()
    expect(host.locator("#seat-list")).to_contain_text("Pip <b>")
