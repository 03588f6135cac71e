"""Every participant by topic and activity, and who is falling behind, in a fixed number of queries."""

from dataclasses import dataclass
from statistics import median

from characters.heroes import Hero, heroes_of
from crystals.activities import Activity
from crystals.amounts import Amounts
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
    work: dict[Activity, Status | None]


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

    @property
    def behind(self) -> list[Row]:
        return [row for row in self.rows if row.concerns]


def grid_of(workshop: Workshop) -> Grid:
    topics = list(workshop.topics.all())
    members = sorted(
        workshop.memberships.participants().select_related("user", "invitation"),
        key=lambda member: member.name.casefold(),
    )
    heroes, crystals, work = heroes_of(members), totals(members), statuses(members)
    attendance = Attendance.objects.filter(session__workshop=workshop)
    present = set(attendance.values_list("membership", "session__topic"))
    held = {topic_id for _, topic_id in present}
    typical = median(each.total for each in crystals.values()) if members else 0
    topics_open = sum(topic.is_open for topic in topics)
    activities = list(Activity)

    rows = []
    for member in members:
        records = [
            TopicRecord(
                topic,
                (member.pk, topic.pk) in present if topic.pk in held else None,
                {activity: work.get((member.pk, topic.pk, activity)) for activity in activities},
            )
            for topic in topics
        ]
        concerns = _concerns(records, crystals[member.pk].total, typical, topics_open)
        rows.append(Row(member, heroes.get(member.pk), crystals[member.pk], records, concerns))
    return Grid(topics, rows)


def _concerns(records: list[TopicRecord], crystals: int, typical: float, topics_open: int) -> list[str]:
    concerns = []
    if crystals < typical / 2 and typical - crystals >= NOTABLE_GAP:
        concerns.append("Under half the usual crystals")
    if [record.attended for record in records if record.attended is not None][-2:] == [False, False]:
        concerns.append("Missed the last two sessions")
    if topics_open >= 2 and not any(status for record in records for status in record.work.values()):
        concerns.append("Nothing handed in yet")
    return concerns
