"""Where both places have work for an activity that takes one piece, the two become one. No word is lost."""

import io
import zipfile

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import ForeignObjectRel

from crystals import attachments
from crystals.models import Draft, Status, Submission
from crystals.models.work import attachment_path
from workshops.models import Membership

BETWEEN = "\n\n---\n\n"


def done_twice(kept: Membership, other: Membership) -> list[tuple[Submission, Submission]]:
    ours = {(piece.topic_id, piece.activity): piece for piece in kept.submissions.select_related("topic")}
    return [
        (twin, piece)
        for piece in other.submissions.all()
        if not piece.kind.is_repeatable and (twin := ours.get((piece.topic_id, piece.activity)))
    ]


def combine_work(kept: Membership, other: Membership) -> None:
    """Call it once the second payments are gone, so that the piece that is still paid is the one to stay."""
    for pair in done_twice(kept, other):
        staying, going = sorted(pair, key=lambda each: (not each.award_id, Status.values.index(each.status)))
        _combine(staying, going)
    # Words that were not handed in yet go on as an edit of the other place's piece.
    for draft in Draft.objects.filter(membership__in=(kept, other), submission=None):
        done = Submission.objects.filter(membership__in=(kept, other), topic=draft.topic_id)
        piece = done.filter(activity=draft.activity).first()
        if piece and not piece.kind.is_repeatable:
            _attach(draft, piece)
    for draft in other.drafts.filter(submission=None):
        if twin := kept.drafts.filter(topic=draft.topic_id, activity=draft.activity, submission=None).first():
            _set_aside(draft, twin)


def _combine(staying: Submission, going: Submission) -> None:
    earlier, later = sorted((staying, going), key=lambda piece: piece.created_at)
    # What was private or hidden in either piece must not come into view with the other.
    written = [piece for piece in (earlier, later) if piece.text or piece.attachment]
    staying.shared = bool(written) and all(piece.shared for piece in written)
    staying.hidden |= going.hidden
    staying.text = _joined(earlier.text, later.text)
    staying.title, staying.url = staying.title or going.title, staying.url or going.url
    staying.feedback = _joined(earlier.feedback, later.feedback)
    staying.feedback_unread |= going.feedback_unread
    staying.decision_unread |= going.decision_unread
    staying.unread_reply_at = staying.unread_reply_at or going.unread_reply_at
    # Paper work can be moved or removed, and a paper tick can still be answered. Her own cannot.
    staying.edited |= going.edited
    staying.entered_by = staying.entered_by if going.is_from_paper else None
    staying.reviewed_at = staying.reviewed_at if going.reviewed_at else None
    staying.version = max(staying.version, going.version) + 1
    _combine_files(staying, going)
    if draft := Draft.objects.filter(submission=going).first():
        _attach(draft, staying)
    for link in Submission._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel):
            link.field.model._base_manager.filter(**{link.field.name: going}).update(
                **{link.field.name: staying}
            )
    going.delete()
    staying.save()


def _joined(*texts: str) -> str:
    return BETWEEN.join(dict.fromkeys(text for text in texts if text))


def _combine_files(staying: Submission, going: Submission) -> None:
    """A piece holds one file, so two different ones are zipped together."""
    if not going.attachment or not default_storage.exists(str(going.attachment)):
        return
    if not staying.attachment or not default_storage.exists(str(staying.attachment)):
        for column in attachments.NO_ATTACHMENT:
            setattr(staying, column, getattr(going, column))
        return
    attachments.delete_on_commit(going)
    if attachments.is_held_by(staying, {"attachment": str(going.attachment)}):
        return
    attachments.delete_on_commit(staying)
    both = io.BytesIO()
    with zipfile.ZipFile(both, "w") as archive:
        for number, piece in enumerate((staying, going), 1):
            archive.write(piece.attachment.path, f"{number} {piece.attachment_name}")
    staying.attachment = default_storage.save(attachment_path(staying, ""), ContentFile(both.getvalue()))
    staying.attachment_name, staying.picture_type = "both-files.zip", ""


def _attach(draft: Draft, piece: Submission) -> None:
    if twin := Draft.objects.filter(submission=piece).first():
        _set_aside(draft, twin)
    else:
        Draft.objects.filter(pk=draft.pk).update(submission=piece)


def _set_aside(draft: Draft, twin: Draft) -> None:
    """The writer is shown it as she would be shown another device's."""
    twin.revision += 1
    earlier = [*(old["fields"] for old in draft.displaced), draft.fields]
    twin.displaced += [{"fields": fields, "revision": twin.revision} for fields in earlier]
    twin.save()
    draft.delete()
