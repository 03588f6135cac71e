"""The debrief's three pieces. Each needs discussions/debrief.css, and is sized in em."""

import math
from typing import Any

from django import template

from discussions.debrief.chart import charts_of
from discussions.debrief.contribution import contribution_of
from discussions.debrief.evidence import MOST_IN_FULL, exhibit_of
from discussions.debrief.parties import parties_of
from discussions.kinds import Evidence
from workshops.models import Membership, Session

register = template.Library()


@register.inclusion_tag("discussions/debrief/_charts.html")
def battle_chart(session: Session, to_read: bool = False) -> dict[str, Any]:
    """On a screen it fills its box. `to_read` is for the record, where each chart has its table below it."""
    parties = parties_of(session, session.starts_at if to_read else None)
    charts = list(zip(parties, charts_of([party.course for party in parties]), strict=True))
    marked = {mark.moment.kind for _, chart in charts for mark in chart.marks}
    return {
        "charts": charts,
        "marked": marked,
        "to_read": to_read,
        "is_crowded": len(parties) > MOST_IN_FULL,
        "columns": _columns(len(parties)),
    }


@register.inclusion_tag("discussions/debrief/_evidence.html")
def evidence(session: Session, kind: str, to_read: bool = False) -> dict[str, Any]:
    exhibit = exhibit_of(Evidence(kind), parties_of(session, session.starts_at if to_read else None))
    in_brief = exhibit.is_crowded and not to_read
    return {"exhibit": exhibit, "in_brief": in_brief, "columns": _columns(len(exhibit.panels))}


@register.inclusion_tag("discussions/debrief/_contribution.html")
def contribution(session: Session, membership: Membership, to_read: bool = False) -> dict[str, Any]:
    parties = parties_of(session, session.starts_at if to_read else None)
    return {"contribution": contribution_of(parties, membership)}


def _columns(parties: int) -> int:
    """Enough to keep each party's box wider than it is tall."""
    return parties if parties <= MOST_IN_FULL else math.ceil(math.sqrt(parties))
