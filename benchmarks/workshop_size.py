"""Does a workshop of 300 cost more queries than one of 30, and how much longer do the grid and exports take?

    python -m benchmarks.workshop_size

Two workshops are filled alike, all five topics in. Every route under a workshop is then fetched in
process, as a facilitator and as a participant. Times are the best of several, in this process's CPU time
and by the clock, with the two sizes taking turns.
"""

import argparse
import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from benchmarks.scratch_site import scratch_site

SIZES = (30, 300)
MOST_SLOWDOWN = 12
WORDS = "A sample reflection, of about the length that people write. " * 12
TIMED: list[tuple[str, dict[str, str]]] = [
    ("progress", {}),
    *(
        ("export", {"table": table, "extension": extension})
        for table in ("progress", "submissions")
        for extension in ("csv", "xlsx")
    ),
]


@dataclass
class Filled:
    clients: dict[str, Client]
    # A value for each argument that a route can take.
    arguments: dict[str, Any]

    def url(self, route: str, **instead: str) -> str:
        values = self.arguments | instead
        return reverse(route, kwargs={name: values[name] for name in arguments_of(route)})


def arguments_of(route: str) -> list[str]:
    return get_resolver().reverse_dict.getlist(route)[0][0][0][1]


def workshop_routes() -> list[str]:
    names = (name for name in get_resolver().reverse_dict if isinstance(name, str))
    return sorted(name for name in names if "workshop_id" in arguments_of(name))


def fill(size: int) -> Filled:
    from accounts.models import User
    from battles.play.lineup import encounter_waves, hero_entrants
    from battles.rules import Lineup
    from campaigns.starting import start_workshop
    from characters.heroes import heroes_of
    from crystals.models import Comment
    from discussions.kinds import AnswerForm
    from discussions.models import Answer, Question
    from goblin_site.middleware import HOLDS_STREAMS
    from runner.parties import PARTY_SIZE
    from runner.starting import start_battles
    from workshops.announcements import announce
    from workshops.models import PlaceRequest

    guide = User.objects.create(email=f"guide-{size}@example.org", name="Sample Guide")
    workshop = start_workshop(guide, f"Sample of {size}", "UTC", first_session=timezone.now())
    workshop.topics.update(opened=True)
    people = list(add_people(workshop, size))
    me, session, encounter = people[0], workshop.sessions.all()[0], workshop.encounters.all()[0]
    post = me.submissions.filter(activity="blog")[0]
    comments = Comment.objects.bulk_create(
        Comment(submission=post, membership=person, text="A sample comment") for person in people
    )
    lineup = Lineup(hero_entrants(heroes_of(people[:PARTY_SIZE]).values()), encounter_waves(encounter))
    [battle] = start_battles(workshop, [lineup], encounter=encounter)
    asking = session.askings.create(text="A sample question?", form=AnswerForm.WRITTEN, revealed=True)
    Answer.objects.bulk_create(Answer(asking=asking, membership=person, text=WORDS) for person in people)
    announcement = announce(workshop.memberships.get(user=guide), "A sample announcement.", people)
    newcomer = User.objects.create(email=f"newcomer-{size}@example.org", name="Sample Newcomer")
    request = PlaceRequest.objects.create(membership=people[4], user=newcomer)

    # The client stands in for the site's handler, so that being let into a stream is counted too.
    meta: dict[str, Any] = {"SERVER_NAME": "localhost", HOLDS_STREAMS: True}
    clients = {role: Client(**meta) for role in ("facilitator", "participant")}
    clients["facilitator"].force_login(guide)
    clients["participant"].force_login(me.user)
    rows = {
        "workshop": workshop, "membership": me, "topic": session.topic, "session": session,
        "encounter": encounter, "battle": battle, "submission": post, "award": post.award,
        "comment": comments[0], "announcement": announcement, "request": request,
        "question": Question.objects.filter(topic=session.topic)[0],
    }  # fmt: skip
    words = {
        "fighter_id": 0,
        "activity": "blog",
        "table": "submissions",
        "extension": "csv",
        "survey": "before",
    }
    return Filled(clients, {f"{name}_id": row.pk for name, row in rows.items()} | words)


def add_people(workshop: Any, size: int) -> Iterator[Any]:
    """Each has a hero. One in five is an idle walk-in, and the rest attend and hand in everything."""
    from dataclasses import asdict

    from accounts.models import User
    from characters.choosing import choose_class
    from characters.models import CharacterClass
    from crystals.activities import Activity
    from crystals.models import Award, Submission
    from workshops.models import Attendance

    classes, sessions = list(CharacterClass.objects.all()), list(workshop.sessions.all())
    for number in range(size):
        name, email = f"Sample Person {number}", f"person-{size}-{number}@example.org"
        user = None if number % 5 == 4 else User.objects.create(email=email, name=name)
        person = workshop.memberships.create(user=user, name=name)
        choose_class(person, classes[number % len(classes)])
        yield person
        if user is None:
            continue
        Attendance.objects.bulk_create(Attendance(session=each, membership=person) for each in sessions)
        tasks = [(each.topic_id, activity) for each in sessions for activity in Activity]
        awards = Award.objects.bulk_create(
            Award(
                membership=person,
                kind="work",
                key=f"{topic}:{task}",
                reason=task.label,
                **asdict(task.reward),
            )
            for topic, task in tasks
        )
        Submission.objects.bulk_create(
            Submission(
                membership=person,
                topic_id=topic,
                activity=task,
                award=award,
                text="" if task is Activity.EVALUATION else WORDS,
                url="https://example.org/" if task is Activity.LINK else "",
                shared=task is not Activity.EVALUATION,
            )
            for (topic, task), award in zip(tasks, awards, strict=True)
        )


def count_queries(client: Client, url: str) -> int | None:
    """None for a route that gives this person no page."""
    from django.db import connection

    # A first visit may create something, such as the projector's link.
    if client.get(url, follow=True).status_code != 200:
        return None
    queries = []

    def record(execute: Any, *query: Any) -> Any:
        queries.append(query)
        return execute(*query)

    with connection.execute_wrapper(record):
        client.get(url, follow=True)
    return len(queries)


def compare_queries(small: Filled, large: Filled) -> bool:
    print(f"| Page | As | Queries at {SIZES[0]} | at {SIZES[1]} |\n| --- | --- | --- | --- |")
    counted, growing, no_page = [], [], set(workshop_routes())
    for route in workshop_routes():
        for role in small.clients:
            few, many = (count_queries(each.clients[role], each.url(route)) for each in (small, large))
            if few is not None or many is not None:
                print(f"| {route} | {role} | {few} | {many} |")
                counted.append(route)
                no_page.discard(route)
                growing += [f"{route} ({role})"] * (few != many)
    print(f"\n{len(counted)} pages on {len(set(counted))} routes. Differing: {', '.join(growing) or 'none'}.")
    print(f"No page to fetch (a POST, or a file that is not there): {', '.join(sorted(no_page))}.\n")
    return not growing


def seconds_for(client: Client, url: str) -> tuple[float, float]:
    cpu, clock = time.process_time(), time.perf_counter()
    assert client.get(url).status_code == 200
    return time.process_time() - cpu, time.perf_counter() - clock


def compare_times(small: Filled, large: Filled, repeats: int) -> bool:
    print(f"| Page | CPU ms at {SIZES[0]} | at {SIZES[1]} | Ratio | Clock ratio |\n|" + " --- |" * 5)
    ratios = []
    for route, arguments in TIMED:
        requests = [(each.clients["facilitator"], each.url(route, **arguments)) for each in (small, large)]
        turns = [[*seconds_for(*requests[0]), *seconds_for(*requests[1])] for _ in range(repeats)]
        few, few_clock, many, many_clock = map(min, zip(*turns, strict=True))
        ratios.append(many / few)
        name = ".".join(arguments.values()) or "grid"
        cpu = f"{few * 1000:.0f} | {many * 1000:.0f} | {many / few:.1f}"
        print(f"| {name} | {cpu} | {many_clock / few_clock:.1f} |")
    return max(ratios) <= MOST_SLOWDOWN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--repeats", type=int, default=5, help="how often each time is taken")
    repeats = parser.parse_args().repeats
    with scratch_site():
        from django.db import transaction

        # Asking for pages that are not one's own is part of the walk, and each refusal would be logged.
        logging.disable(logging.WARNING)
        with transaction.atomic():
            small, large = map(fill, SIZES)
        met = [compare_queries(small, large), compare_times(small, large, repeats)]
    if not all(met):
        raise SystemExit(f"Missed: the queries must stay the same, and no ratio may pass {MOST_SLOWDOWN}.")


if __name__ == "__main__":
    main()
