"""A battle's live screens: what draws each channel, and what moves a foe that plays itself."""

from battles.play import channels
from battles.play.moves import play_foe
from battles.screens import console, phone
from tabletop.live import Feed

CONSOLE = Feed(channels.CONSOLE.name, console.update, play_foe)
PHONES = Feed(channels.PHONES.name, phone.update, play_foe)
