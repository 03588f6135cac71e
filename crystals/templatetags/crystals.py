"""Fragments fetch their own data with these tags, so that any page can include them."""

import html

from django import template
from django.db.models import QuerySet
from django.utils.html import strip_tags
from django.utils.text import Truncator

from crystals import ledger
from crystals.activities import Activity
from crystals.amounts import RATINGS
from crystals.forms.facilitation import GrantForm
from crystals.models import Award, Round, Submission
from workshops.markdown import render_markdown
from workshops.models import Membership

EXCERPT_LENGTH = 280
EXCERPT_LINES = 5

register = template.Library()


@register.simple_tag
def awards_of(member: Membership) -> QuerySet[Award]:
    return member.awards.select_related("given_by", "revoked_by", "submission").order_by("-created_at", "-pk")


@register.simple_tag
def crystal_to_assign(member: Membership) -> dict[str, object] | None:
    crystal = ledger.next_unchosen(member)
    if crystal is None:
        return None
    return {"key": crystal.key, "left": ledger.totals([member])[member.pk].unassigned, "ratings": RATINGS}


@register.simple_tag
def rounds_of(work: Submission) -> list[Round]:
    """Latest first."""
    return list(work.rounds.select_related("reviewed_by").reverse())


@register.simple_tag
def topics_evaluated_by(member: Membership) -> list[int]:
    answered = member.submissions.filter(activity=Activity.EVALUATION, entered_by=None)
    return list(answered.values_list("topic", flat=True))


@register.simple_tag
def grant_form() -> GrantForm:
    return GrantForm()


@register.filter
def excerpt(markdown: str) -> str:
    """The opening of a text, without its formatting."""
    words = html.unescape(strip_tags(render_markdown(markdown[: 8 * EXCERPT_LENGTH])))
    lines = [line for line in words.splitlines() if line.strip()]
    return Truncator("\n".join(lines[:EXCERPT_LINES])).chars(EXCERPT_LENGTH)
