"""Racing requests must give one result each, and no server error.

python -m benchmarks.races [--rounds 10] [--workers 1]

Every kind of write is sent twenty times at once. Then different writes race for the same rows: a party's
plans, a room's answers, and a merge against what the two people who are being merged send.
"""

import argparse
import json
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from benchmarks.audit import Found, Write
from benchmarks.mail_sink import mail_sink
from benchmarks.scratch_site import scratch_site

if TYPE_CHECKING:
    from benchmarks.room import Post, Room

RACERS = 20


def at_once(posts: Sequence["Post"]) -> list[int]:
    start = threading.Barrier(len(posts))

    def run(post: "Post") -> int:
        start.wait()
        return post.send().status_code

    with ThreadPoolExecutor(len(posts)) as racers:
        return list(racers.map(run, posts))


def race(post: "Post", statuses: Counter[int]) -> None:
    statuses.update(at_once([post] * RACERS))


def _results(writes: Sequence[Write]) -> int:
    """1 if each was kept whole and once. Otherwise 2 if any was done twice, and 0 if any is missing."""
    found = {write.found() for write in writes}
    return 2 if Found.TWICE in found else int(found == {Found.WHOLE})


def _merge_under_their_feet(room: "Room", statuses: Counter[int]) -> dict[str, int]:
    """Both people hand in, answer and are granted a crystal while they are merged."""
    from benchmarks.writes import merge_of
    from crystals.models import Award, Submission

    pair, topic = room.join(2), room.topics[1]
    merge, named, anonymous = merge_of(room, *pair), room.ask(anonymous=False), room.ask(anonymous=True)
    phones = [room.site.client(place.user) for place in pair]
    texts = [room.reflection(phone, topic) for phone in phones]
    grants = [room.grant(place) for place in pair]
    answers = [room.answer(phone, asking) for phone in phones for asking in (named, anonymous)]
    posts = [merge.post, *texts, *grants, *answers]
    answered = at_once(posts)
    statuses.update(answered)
    taken = [post for post, status in zip(posts, answered, strict=True) if status in (200, 302)]
    left = list(
        room.workshop.memberships.filter(pk__in=[place.pk for place in pair]).values_list("pk", flat=True)
    )
    work, awards = Submission.objects.filter(membership__in=left), Award.objects.filter(membership__in=left)
    kept = [work.filter(text__contains=post.form["text"]).exists() for post in texts if post in taken]
    kept += [awards.filter(reason=post.form["reason"]).exists() for post in grants if post in taken]
    anonymous.refresh_from_db()
    # Both people's requests can be refused: the place of one has gone, and so has the other's account.
    handed_in = any(post in taken for post in texts)
    said = {
        asking: any(post.form.get("asking") == asking.pk for post in taken) for asking in (named, anonymous)
    }
    return {
        "places after a merge": len(left),
        "what was taken during a merge is kept": all(kept),
        "homework during a merge is paid once": awards.filter(submission__topic=topic).count() == handed_in,
        "one named answer is left after a merge": named.answers.count() == said[named],
        "only the merged place has answered": anonymous.answered_by == (left if said[anonymous] else []),
    }


def one_round(room: "Room", statuses: Counter[int], made: list[Write] | None = None) -> dict[str, int]:
    """How many results each race gave. Its writes are added to `made`, so that their mail can be audited."""
    from benchmarks.writes import KINDS, one_of_each

    results, writes = {}, one_of_each(room)
    for kind, write in writes.items():
        race(write.post, statuses)
        results[kind] = _results([write])
    for kind in ("plans", "named_answers", "anonymous_answers"):
        crowd = list(KINDS[kind](room))
        statuses.update(at_once([write.post for write in crowd] * 3))
        results[f"several people's {kind}"] = _results(crowd)
    if made is not None:
        made += writes.values()
    return results | _merge_under_their_feet(room, statuses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--workers", default="1")
    flags = parser.parse_args()
    with scratch_site() as site, mail_sink(site) as sink:
        from benchmarks.room import Room

        statuses, made = Counter[int](), list[Write]()
        site.start("--workers", flags.workers)
        rounds = [one_round(Room(site), statuses, made) for _ in range(flags.rounds)]
        # After the restart, every worker looks for the same news at the same moment.
        mail = sink.settle(site, made, "--workers", flags.workers)
        errors = sum(count for status, count in statuses.items() if status >= 500)
        if errors:
            print(site.log.read_text())
    wrong = [f"{name}: {count:d}" for results in rounds for name, count in results.items() if count != 1]
    figures = {"statuses": statuses, "not_one_result": wrong, "server_errors": errors}
    print(json.dumps(figures | {"messages": len(sink.received)} | mail))
    raise SystemExit(bool(wrong or errors or any(mail.values())))


if __name__ == "__main__":
    main()
