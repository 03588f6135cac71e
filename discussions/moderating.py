"""What a facilitator does with the answers. Each says what should be so, and can safely be repeated."""

from collections.abc import Collection, Sequence

from discussions.changes import changing
from discussions.models import Answer, Asking
from workshops.models import Session
from workshops.refusals import Stale

Status = Answer.Status
CLEARED = "That question’s answers have just been cleared."


def hide(session: Session, answer_id: int) -> None:
    with changing(session) as discussion:
        if Answer.objects.filter(asking__session=session, pk=answer_id, choice=None).update(
            status=Status.HIDDEN
        ):
            # The phones fetch their walls again when the step changes.
            discussion.step += bool(discussion.asking and discussion.asking.revealed)
        if discussion.spotlight_id == answer_id:
            discussion.spotlight = None


def show(session: Session, answer_ids: Collection[int]) -> None:
    """Only those that the facilitator had on screen, so that none is let through unread."""
    with changing(session):
        Answer.objects.filter(asking__session=session, pk__in=answer_ids).update(status=Status.SHOWN)


def let_through(session: Session, answer_ids: Collection[int]) -> None:
    """As `show`, but one that another facilitator has hidden meanwhile stays hidden."""
    with changing(session):
        waiting = Answer.objects.filter(asking__session=session, pk__in=answer_ids, status=Status.WAITING)
        waiting.update(status=Status.SHOWN)


def spotlight(session: Session, answer_id: int | None) -> None:
    """Set one answer large on every screen, or none."""
    with changing(session) as discussion:
        on_the_wall = Answer.objects.filter(asking__revealed=True, choice=None, status=Status.SHOWN)
        discussion.spotlight = on_the_wall.filter(asking=discussion.asking_id, pk=answer_id or 0).first()


def turn_wall(session: Session, page: int) -> None:
    with changing(session, phones_too=False) as discussion:
        discussion.wall_page = min(max(page, 1), 999)


def screen_answers(session: Session, screened: bool) -> None:
    """Have written answers wait to be read. That takes in those which the room has not been shown yet."""
    with changing(session) as discussion:
        if screened and not discussion.screened:
            unseen = Answer.objects.filter(asking__session=session, asking__revealed=False, choice=None)
            unseen.filter(status=Status.SHOWN, from_room=False).update(status=Status.WAITING)
        discussion.screened = screened


def add_point(asking: Asking, text: str) -> None:
    """Something that was said aloud."""
    with changing(asking.session):
        _stored(asking).answers.get_or_create(text=text, from_room=True)


def count_hands(asking: Asking, hands: Sequence[int]) -> None:
    """A count for each of a poll's options, in place of any earlier count."""
    with changing(asking.session):
        stored = _stored(asking)
        stored.hands = list(hands)
        stored.save(update_fields=["hands"])


def _stored(asking: Asking) -> Asking:
    if stored := Asking.objects.filter(pk=asking.pk).first():
        return stored
    raise Stale(CLEARED)
