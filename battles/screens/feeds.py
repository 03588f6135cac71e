"""A battle's live screens: what draws each channel, and what makes a move that is due by itself."""

from battles.play import channels
from battles.play.standing_in import move_on
from battles.screens import console, phone
from tabletop.live import Feed

CONSOLE = Feed(channels.CONSOLE.name, console.update, move_on)
PHONES = Feed(channels.PHONES.name, phone.update, move_on)
