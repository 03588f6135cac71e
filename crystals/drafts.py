"""The server's copy of words that are still being written. drafts.js keeps the browser's."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from crystals import ledger, limits
from crystals.activities import Activity
from crystals.models import Draft, Submission
from crystals.refusals import Refused
from workshops.models import Membership, Topic

WORDS = ("title", "url", "text")


def find(membership: Membership, topic: Topic, activity: Activity, work: Submission | None) -> Draft | None:
    return membership.drafts.filter(topic=topic, activity=activity, submission=work).first()


@transaction.atomic
def save(
    membership: Membership,
    topic: Topic,
    activity: Activity,
    work: Submission | None,
    typed: Mapping[str, Any],
    revision: int,
) -> Draft | None:
    """Keep what was typed, valid or not, over the draft that the writer last saw at `revision`.

    If another tab or device has saved since, its words are set aside instead of being lost.
    """
    if activity == Activity.EVALUATION:
        raise Refused("An evaluation is never stored with a name, so its draft stays on your device.")
    fields = {name: typed.get(name, "").replace("\x00", "").replace("\r\n", "\n") for name in WORDS}
    if sum(map(len, fields.values())) > limits.DRAFT_LENGTH:
        raise Refused(f"A draft can hold {limits.DRAFT_LENGTH:,} characters.")
    ledger.lock(membership)
    draft = find(membership, topic, activity, work) or Draft(
        membership=membership, topic=topic, activity=activity, submission=work
    )
    if revision != draft.revision and not all(fields[n].startswith(draft.fields.get(n, "")) for n in WORDS):
        draft.displaced = {name: draft.fields[name] for name in WORDS}
    if not any(fields.values()) and not draft.displaced:
        if draft.pk:
            draft.delete()
        return None
    draft.fields = fields | {"shared": "shared" in typed, "version": whole_number(typed.get("version"))}
    draft.revision += 1
    draft.save()
    return draft


def whole_number(text: str | None) -> int:
    """A hidden field's count or id, or 0 if it is anything else."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else 0
