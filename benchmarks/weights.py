"""What the site weighs: on a phone's connection, on the disk, and in memory while it shrinks a picture.

python -m benchmarks.weights
"""

import json
import multiprocessing
import re
import resource
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean
from urllib.parse import urljoin

import psutil
from PIL import Image

from benchmarks.scratch_site import Site, scratch_site

GAMES = 4
# What a page names, and what a script or a stylesheet names in its turn.
NAMED = re.compile(r"""(?:href="|src="|from "|import "|@import ")([^"]+\.(?:css|js))""")


def on_the_wire(site: Site) -> dict[str, object]:
    from django.urls import reverse

    from battles.models import Battle
    from battles.play import moves
    from battles.screens.board import board_of
    from battles.screens.feeds import PHONES
    from benchmarks.room import Room
    from goblin_site.compression import GzipStream
    from runner.forms.setup import SetupForm
    from runner.likely_battle import as_sent, likely_setup
    from runner.starting import start_as_set_up

    room = Room(site)
    party = room.join(6)
    pages: dict[str, int] = {}
    sizes: dict[str, list[int]] = {"watching": [], "fetching": [], "acting": []}
    site.start()
    phones = {member.pk: site.client(member.user) for member in party}
    phone = phones[party[0].pk]
    for each in phones.values():
        each.timeout.read = 120

    def page_bytes(path: str) -> int:
        """With every script and stylesheet that it needs, on a phone that has none of them yet."""
        wanted, seen, total = [path], {path}, 0
        while wanted:
            answer = phone.get(address := wanted.pop(), follow_redirects=True)
            total += answer.raise_for_status().num_bytes_downloaded
            named = {urljoin(address, name) for name in NAMED.findall(answer.text)} - seen
            seen |= named
            wanted += named
        return total

    def actions(battle: Battle) -> Iterator[tuple[str, int]]:
        """What each phone receives for each action: the board, and its own panel or its move's answer."""
        stream, update = GzipStream(), PHONES.render(battle.pk)
        assert update
        stream.add(update.frame())
        while acting := board_of(battle).view.acting:
            answer, versions = None, update.private_versions
            if acting.hero and acting.ref:
                answer = replace(room.move(battle, battle.last_step), client=phones[acting.ref]).send()
            else:
                moves.play(battle, None)
            battle.refresh_from_db()
            update = PHONES.render(battle.pk)
            assert update
            board = len(stream.add(update.frame()))
            for member, client in phones.items():
                if answer and member == acting.ref:
                    yield "acting", board + answer.raise_for_status().num_bytes_downloaded
                elif versions[str(member)] != update.private_versions[str(member)]:
                    panel = client.get(room.path("battle_hero", battle.pk)).raise_for_status()
                    yield "fetching", board + panel.num_bytes_downloaded
                else:
                    yield "watching", board

    pages["join_page"] = page_bytes(reverse("join"))
    for session in room.workshop.sessions.all():
        form = SetupForm(room.workshop, as_sent(likely_setup(room.workshop, session) | {"parties": 1}))
        assert form.is_valid(), form.errors
        [battle] = start_as_set_up(form)
        pages["battle_page"] = max(pages.get("battle_page", 0), page_bytes(room.path("battle_now")))
        # The frames are what is weighed here, so nothing may hold the moves up.
        type(battle).objects.filter(pk=battle.pk).update(plan="", twists="")
        for role, size in actions(battle):
            sizes[role].append(size)
        room.close(battle, battle.last_step, party).send()
    site.kill()
    every = [size for found in sizes.values() for size in found]
    return {**pages} | {
        role: {"share": round(len(found) / len(every), 2), "mean": round(mean(found)), "most": max(found)}
        for role, found in (sizes | {"action": every}).items()
    }


def on_the_disk() -> dict[str, dict[str, float]]:
    """Whole games, stored as today and then again with plain states, as the first release stored them."""
    from django.db import connection

    from tabletop import steps
    from tabletop.dice import RandomDice
    from tabletop.games import GAMES as CARD_GAMES
    from tabletop.models import Game, Step

    def kilobytes() -> float:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            return float(cursor.fetchone()[0] / 1000)

    for rules in CARD_GAMES.values():
        engine, dice, chance = rules.engine, RandomDice(1), Random(1)
        for _ in range(GAMES):
            state, events = rules.start(rules.quick_seats, frozenset(), dice)
            step = steps.latest(steps.begin(engine, state, events).pk)
            while (seat := engine.decider(state)) is not None:
                move = rules.bots[0].decide(engine.view(state, seat), engine.choices(state), chance)
                state, events = engine.apply(state, move, dice)
                step = steps.append(engine, step, move, state, events)

    found = {}
    for kind in sorted(set(Game.objects.values_list("kind", flat=True))):
        games = Game.objects.filter(kind=kind)
        count, packed = games.count(), kilobytes()
        Step.objects.bulk_update(Step.objects.filter(game__in=games), ["state"], batch_size=50)
        games.update(first_state="")
        plain = kilobytes()
        Step.objects.filter(game__in=games).delete()
        empty = kilobytes()
        found[kind] = {
            "kb": round((packed - empty) / count),
            "times_smaller": round((plain - empty) / (packed - empty), 1),
        }
    return found


def shrinking(picture: Path) -> dict[str, int]:
    """In a process of its own, so that the peak is this picture's."""
    import django

    django.setup()
    from characters.portraits import make_portrait

    before = psutil.Process().memory_info().rss
    with picture.open("rb") as file:
        make_portrait(file)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return {
        "peak_mb": (peak - before) // 2**20,
        "kept_mb": (psutil.Process().memory_info().rss - before) // 2**20,
    }


def main() -> None:
    with scratch_site() as site, multiprocessing.get_context("spawn").Pool(1) as pool:
        print(json.dumps({"bytes": on_the_wire(site)}), flush=True)
        print(json.dumps({"games": on_the_disk()}), flush=True)
        Image.new("RGBA", (7700, 7700), (200, 80, 40, 128)).save(picture := site.folder / "portrait.png")
        print(json.dumps({"59_megapixel_portrait": pool.apply(shrinking, [picture])}))


if __name__ == "__main__":
    main()
