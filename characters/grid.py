"""Every participant by topic and activity, and who is falling behind, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

from characters.heroes import Hero, heroes_of
from crystals.amounts import Amounts
from crystals.assignments import AnyActivity, offered_in
from crystals.ledger import totals
from crystals.models import Status
from crystals.progress import statuses
from workshops.models import Attendance, Membership, Topic, Workshop

# A smaller gap than one won battle is not worth a facilitator's attention.
NOTABLE_GAP = 5


@dataclass(frozen=True)
class TopicRecord:
    """One person in one topic."""

    topic: Topic
    # None until somebody has been marked present at the topic's session.
    attended: bool | None
    work: dict[AnyActivity, Status | None]


@dataclass(frozen=True)
class Row:
    membership: Membership
    hero: Hero | None
    crystals: Amounts
    records: list[TopicRecord]
    # Why this person seems to be falling behind, if they do.
    concerns: list[str]

    @property
    def sessions_attended(self) -> int:
        return sum(bool(record.attended) for record in self.records)

    @property
    def activities_done(self) -> int:
        return sum(status == Status.DONE for record in self.records for status in record.work.values())


@dataclass(frozen=True)
class Grid:
    topics: list[Topic]
    rows: list[Row]
    # Each topic with the activities that it offers, and any others that have work.
    columns: list[tuple[Topic, list[AnyActivity]]] = field(default_factory=list)

    @property
    def key(self) -> list[AnyActivity]:
        """One activity for each icon and name in the headings."""
        named = {(each.icon, each.label): each for _, activities in self.columns for each in activities}
        return list(named.values())

    @property
    def behind(self) -> list[Row]:
        return [row for row in self.rows if row.concerns]


def grid_of(workshop: Workshop, only: Membership | None = None) -> Grid:
    """With `only`, that participant's row is worked out as if there were nobody else."""
    topics = list(workshop.topics.all())
    people = workshop.memberships.participants().select_related("user", "invitation")
    members = sorted(people.filter(pk=only.pk) if only else people, key=lambda member: member.name.casefold())
    heroes, crystals, work = heroes_of(members), totals(members), statuses(members)
    attendance = Attendance.objects.filter(session__workshop=workshop)
    attendance = attendance.filter(membership=only) if only else attendance
    present = set(attendance.values_list("membership", "session__topic"))
    held = {topic_id for _, topic_id in present}
    typical = median(each.total for each in crystals.values()) if members else 0
    worked_on = defaultdict(set)
    for _, topic_id, activity in work:
        worked_on[topic_id].add(activity)
    columns = [(topic, offered_in(topic, also=worked_on[topic.pk])) for topic in topics]
    topics_open = sum(topic.is_open and bool(activities) for topic, activities in columns)

    rows = []
    for member in members:
        records = [
            TopicRecord(
                topic,
                (member.pk, topic.pk) in present if topic.pk in held else None,
                {activity: work.get((member.pk, topic.pk, activity)) for activity in activities},
            )
            for topic, activities in columns
        ]
        concerns = _concerns(records, crystals[member.pk].total, typical, topics_open)
        rows.append(Row(member, heroes.get(member.pk), crystals[member.pk], records, concerns))
    return Grid(topics, rows, columns)


def _concerns(records: list[TopicRecord], crystals: int, typical: float, topics_open: int) -> list[str]:
    concerns = []
    if crystals < typical / 2 and typical - crystals >= NOTABLE_GAP:
        concerns.append("Under half the usual crystals")
    if [record.attended for record in records if record.attended is not None][-2:] == [False, False]:
        concerns.append("Missed the last two sessions")
    if topics_open >= 2 and not any(status for record in records for status in record.work.values()):
        concerns.append("Nothing handed in yet")
    return concerns
