"""The server's copy of words that are still being written. drafts.js keeps the browser's."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from crystals import ledger, limits
from crystals.activities import Activity
from crystals.models import Draft, Submission
from workshops.models import Membership, Topic
from workshops.refusals import Refused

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
    fields = _words(typed)
    if sum(map(len, fields.values())) > limits.DRAFT_LENGTH:
        raise Refused(f"A draft can hold {limits.DRAFT_LENGTH:,} characters.")
    ledger.lock(membership)
    draft = find(membership, topic, activity, work) or Draft(
        membership=membership, topic=topic, activity=activity, submission=work
    )
    if revision != draft.revision and not _grew_from(draft, fields):
        draft.displaced = {name: draft.fields[name] for name in WORDS}
    if not any(fields.values()) and not draft.displaced:
        if draft.pk:
            draft.delete()
        return None
    draft.fields = fields | {"shared": "shared" in typed, "version": whole_number(typed.get("version"))}
    draft.revision += 1
    draft.save()
    return draft


def drop_if_handed_in(draft: Draft, typed: Mapping[str, Any]) -> None:
    """After a form is sent. A draft that its sender never saw, from another tab or device, stays."""
    if whole_number(typed.get("revision")) == draft.revision or _grew_from(draft, _words(typed)):
        Draft.objects.filter(pk=draft.pk, revision=draft.revision).delete()


def whole_number(text: str | None) -> int:
    """A hidden field's count or id, or 0 if it is anything else."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else 0


def _words(typed: Mapping[str, Any]) -> dict[str, Any]:
    return {name: typed.get(name, "").replace("\x00", "").replace("\r\n", "\n") for name in WORDS}


def _grew_from(draft: Draft, words: Mapping[str, str]) -> bool:
    return all(words[name].startswith(draft.fields.get(name, "")) for name in WORDS)
