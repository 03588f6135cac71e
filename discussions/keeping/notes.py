"""What a facilitator writes for the whole group in a session's record."""

from typing import Any

from django import forms
from django.db import transaction

from accounts.stale_saves import RefusesStaleSaves
from crystals.forms.fields import WordsField
from discussions.models import GroupNote
from workshops.locks import lock_workshop
from workshops.models import TEXT_LENGTH, Session


class GroupNoteForm(RefusesStaleSaves, forms.ModelForm):
    text = WordsField(
        label="Notes for the group",
        help_text="Every member can read these. Markdown works: *italic*, **bold**, and a dash for a list.",
        limit=TEXT_LENGTH,
        rows=7,
    )

    class Meta:
        model = GroupNote
        fields = ("text",)


def note_form(session: Session, data: Any = None) -> GroupNoteForm:
    # Its key is the session's, so even a first note is checked against one that was saved meanwhile.
    note = GroupNote.objects.filter(session=session).first() or GroupNote(session=session)
    return GroupNoteForm(data, instance=note)


@transaction.atomic
def write_note(session: Session, data: Any) -> GroupNoteForm:
    """The form comes back with errors if nothing was saved."""
    lock_workshop(session.workshop_id)
    form = note_form(session, data)
    if form.is_valid():
        form.save()
    return form
