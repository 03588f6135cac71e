"""What the room answered, for the screens and for the session's record. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count

from battles.screens.board import public_name
from discussions.kinds import AnswerForm
from discussions.models import Answer, Asking
from workshops.models import Session, Topic


@dataclass(frozen=True)
class Note:
    """A written answer, or a point from the room."""

    id: int
    text: str
    # Empty for an anonymous answer and for a point from the room.
    name: str
    from_room: bool
    status: str
    votes: int


@dataclass(frozen=True)
class Bar:
    count: int
    percent: int
    leads: bool


@dataclass(frozen=True)
class Tally:
    """One asking of a poll, with its show of hands."""

    bars: tuple[Bar, ...]
    total: int
    # Only for a scale that someone has answered.
    mean: float | None


@dataclass(frozen=True)
class Result:
    """A question that was put to the room."""

    # The first asking, which has the wording.
    asking: Asking
    # For a poll: one, or two if it was asked again.
    tallies: tuple[Tally, ...]
    # Most votes first.
    wall: list[Note]

    @property
    def rows(self) -> list[tuple[str, list[Bar]]]:
        """Each option's label, with its bar from each tally."""
        labels = enumerate(self.asking.labels)
        return [(label, [tally.bars[place] for tally in self.tallies]) for place, label in labels]


def results_of(session: Session) -> list[Result]:
    """Every question that was asked, in that order, with only what the room was shown. Three queries."""
    return results_for(list(session.askings.all()))


def answer_count(topic: Topic) -> int:
    """All that the room has answered, whether or not it was shown. Each raised hand counts as one."""
    askings = Asking.objects.filter(session__topic=topic)
    hands = sum(map(sum, askings.values_list("hands", flat=True)))
    return Answer.objects.filter(asking__in=askings).count() + hands


def results_for(askings: Sequence[Asking], *, for_facilitator: bool = False) -> list[Result]:
    """Give both askings of a repeated poll. A facilitator also gets what is not on show."""
    seen = [asking for asking in askings if asking.revealed or for_facilitator]
    answers = Answer.objects.filter(asking__in=seen)
    if not for_facilitator:
        answers = answers.filter(status=Answer.Status.SHOWN)
    picks: dict[int, Counter[int | None]] = defaultdict(Counter)
    polled = answers.exclude(choice=None).order_by().values_list("asking", "choice").annotate(Count("id"))
    for asking_id, choice, count in polled:
        picks[asking_id][choice] = count
    notes: dict[int, list[Note]] = defaultdict(list)
    written = answers.filter(choice=None).annotate(support=Count("votes")).order_by("-support", "id")
    columns = ("asking", "id", "text", "membership__name", "from_room", "status", "support")
    for asking_id, pk, text, name, from_room, status, votes in written.values_list(*columns):
        notes[asking_id].append(Note(pk, text, public_name(name or ""), from_room, status, votes))
    results = []
    for first in (asking for asking in askings if not asking.repeats_id):
        rounds = [asking for asking in seen if first.pk in (asking.pk, asking.repeats_id)]
        tallies = tuple(_tally(asking, picks[asking.pk]) for asking in rounds if asking.is_poll)
        results.append(Result(first, tallies, [note for each in rounds for note in notes[each.pk]]))
    return results


def _tally(asking: Asking, picks: Counter[int | None]) -> Tally:
    hands = asking.hands or [0] * len(asking.labels)
    counts = [picks[place] + raised for place, raised in enumerate(hands)]
    total = sum(counts)
    bars = tuple(Bar(n, round(100 * n / (total or 1)), 0 < n == max(counts)) for n in counts)
    points = sum(point * n for point, n in enumerate(counts, start=1))
    return Tally(bars, total, points / total if total and asking.form == AnswerForm.SCALE else None)
