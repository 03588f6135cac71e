"""A state that a release packed must always unpack. The file in saves/ is never made again."""

import json
from pathlib import Path

from tabletop.models import Game, Step

KEPT = json.loads((Path(__file__).parent / "saves" / "packed-state.json").read_text(encoding="utf-8"))


def test_a_packed_state_reads_as_the_json_that_was_packed(db):
    game = Game.objects.create(pk=KEPT["packed"].split(":")[1], kind="rush", first_state=KEPT["first_state"])
    Step.objects.create(game=game, number=1, state=KEPT["packed"])
    assert Step.objects.get().state == KEPT["state"] != KEPT["first_state"]
