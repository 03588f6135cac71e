"""Telling a second click on Add from a wish for a second thing of the same kind."""

from typing import Any

from django.db.models import Max, QuerySet
from django.http import QueryDict

from workshops.posted import number_in


def newest_seen(data: QueryDict, rows: QuerySet[Any]) -> int:
    """The highest id among `rows` when the form was first drawn. The form carries it from then on."""
    if not data:
        return rows.aggregate(newest=Max("pk", default=0))["newest"]
    return number_in(data.get("newest_seen"))
