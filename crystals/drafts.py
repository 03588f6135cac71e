"""The server's copy of words that are still being written. drafts.js keeps the browser's."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from crystals import ledger, limits, resending
from crystals.activities import Activity
from crystals.assignments import AnyActivity
from crystals.models import Draft, Submission
from workshops.models import Membership, Topic
from workshops.posted import number_in
from workshops.refusals import Refused

WORDS = ("title", "url", "text")


def find(
    membership: Membership, topic: Topic, activity: AnyActivity, work: Submission | None
) -> Draft | None:
    return membership.drafts.filter(topic=topic, activity=activity, submission=work).first()


@transaction.atomic
def save(
    membership: Membership,
    topic: Topic,
    activity: AnyActivity,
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
        membership=membership, topic=topic, activity=activity.value, submission=work
    )
    if revision != draft.revision and not _grew_from(draft.fields, fields):
        aside = {"fields": draft.fields, "revision": draft.revision + 1}
        draft.displaced = [*draft.displaced, aside][-limits.DISPLACED_DRAFTS :]
    chosen_file = typed.get("chosen_file", "").replace("\x00", "")[:255]
    if not (any(fields.values()) or chosen_file or draft.displaced):
        if draft.pk:
            draft.delete()
        return None
    draft.fields = fields | {"shared": "shared" in typed, "version": number_in(typed.get("version"))}
    if key := resending.form_key(typed.get("form_key")):
        draft.fields["form_key"] = str(key)
    if chosen_file:
        draft.fields["chosen_file"] = chosen_file
    draft.revision += 1
    draft.save()
    return draft


@transaction.atomic
def finish(draft: Draft, typed: Mapping[str, Any]) -> None:
    """After a form is handed in or discarded. Words that its sender never saw stay as the draft.

    The form's `revision` is the draft that it last saved, and `drawn` the one that its page showed.
    """
    ledger.lock(draft.membership)
    stored = Draft.objects.filter(pk=draft.pk).first()
    if stored is None:
        return
    unseen = [old for old in stored.displaced if old["revision"] > number_in(typed.get("drawn"))]
    if number_in(typed.get("revision")) != stored.revision:
        unseen.append({"fields": stored.fields, "revision": stored.revision})
    unseen = [old for old in unseen if not _grew_from(old["fields"], _words(typed))]
    if not unseen:
        stored.delete()
        return
    stored.fields, stored.displaced = unseen[-1]["fields"], unseen[:-1]
    stored.revision += 1
    stored.save()


def to_carry_on(draft: Draft) -> dict[str, Any]:
    """The fields of a form that goes on with this draft. A key that has handed work in is spent."""
    key = resending.form_key(draft.fields.get("form_key"))
    is_spent = key and not draft.submission_id and draft.membership.submissions.filter(form_key=key).exists()
    return {name: value for name, value in draft.fields.items() if not (name == "form_key" and is_spent)}


def is_behind(draft: Draft, work: Submission) -> bool:
    """Whether the work has been handed in or changed since this draft of it was begun."""
    return draft.fields.get("version") != work.version and not is_same(draft, work)


def is_same(draft: Draft, work: Submission) -> bool:
    return all(draft.fields.get(name, "").strip() == getattr(work, name) for name in WORDS)


def detach(work: Submission) -> None:
    """The work is leaving its holder, whose draft of it becomes a draft of new work."""
    if draft := Draft.objects.filter(submission=work).first():
        draft.delete()
        for fields in (*(old["fields"] for old in draft.displaced), draft.fields):
            keep_as_new(draft.membership, work, fields)


def keep_as_new(membership: Membership, work: Submission, fields: Mapping[str, Any]) -> None:
    """Make these words the draft of new work for the same activity. Any other is set aside."""
    save(membership, work.topic, work.kind, None, _words(fields), revision=0)


def _words(typed: Mapping[str, Any]) -> dict[str, Any]:
    return {name: typed.get(name, "").replace("\x00", "").replace("\r\n", "\n") for name in WORDS}


def _grew_from(earlier: Mapping[str, Any], words: Mapping[str, str]) -> bool:
    return all(words[name].startswith(earlier.get(name, "")) for name in WORDS)
