"""A battle's live screens: what draws each channel, and what moves a foe that plays itself."""

from battles.play import channels
from battles.play.moves import play_foe
from battles.screens import console, phone, waiting_room
from tabletop.live import Feed

CONSOLE = Feed(channels.CONSOLE.name, console.update, play_foe)
PHONES = Feed(channels.PHONES.name, phone.update, play_foe)
WAITING_ROOM = Feed(channels.WAITING_ROOM.name, waiting_room.update)
