"""Where both places answered one question, or earned one second chance, the words of both are kept."""

from battles.models import Rethink
from discussions.changes import changing
from discussions.models import Answer
from workshops.models import Membership

# What was hidden or unread in either answer must not come into view with the other.
_LEAST_SEEN_FIRST: list[str] = [Answer.Status.HIDDEN, Answer.Status.WAITING, Answer.Status.SHOWN]


def combine_sayings(kept: Membership, other: Membership) -> None:
    """The other place's rows are left for the merge to delete. A poll keeps the kept place's one vote."""
    for going in other.answers.select_related("asking__session"):
        if staying := kept.answers.filter(asking=going.asking_id).first():
            with changing(going.asking.session):
                _combine_answers(staying, going)
    for note in Rethink.objects.filter(membership=other):
        if twin := Rethink.objects.filter(membership=kept, battle=note.battle_id).first():
            twin.text = _joined(twin.text, note.text)
            twin.save(update_fields=["text"])


def _combine_answers(staying: Answer, going: Answer) -> None:
    staying.text = _joined(staying.text, going.text)
    staying.status = next(status for status in _LEAST_SEEN_FIRST if status in (staying.status, going.status))
    staying.save(update_fields=["text", "status"])
    going.votes.exclude(membership__in=staying.votes.values("membership")).update(answer=staying)


def _joined(*texts: str) -> str:
    return " / ".join(dict.fromkeys(filter(None, texts)))
