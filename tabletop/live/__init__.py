"""Live updates: commit, draw the public board once, send it to every screen. The latest wins.

    BOARD = Feed("battle", render=draw_board, advance=play_foe)

    def battle_stream(request, ...):       # an ordinary view, which authorises and returns
        return BOARD.stream(battle.pk, viewer=f"member:{membership.pk}")

    BOARD.publish(battle.pk)               # in or after the transaction that changed something

The page's side of it is described in static/tabletop/live.js.
"""

from tabletop.live.feeds import Channel, Feed, Update

__all__ = ["Channel", "Feed", "Update"]
