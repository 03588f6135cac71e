"""Queries that every move makes, turned into SQL once. Django takes longer to write one than to run it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)
# Stand in for the arguments while the SQL is written. They fit any column of whole numbers.
STAND_INS = (2_000_000_001, 2_000_000_002)


class Prepared(Generic[Row]):
    """`write` takes one or two whole numbers, and its query may depend on nothing else."""

    def __init__(self, write: Callable[..., QuerySet[Row, Any]]) -> None:
        self.write = write

    @cached_property
    def written(self) -> tuple[type[Row], str, tuple[Any, ...]]:
        rows = self.write(*STAND_INS[: self.write.__code__.co_argcount])
        return rows.model, *rows.query.sql_with_params()

    def models(self, *numbers: int) -> list[Row]:
        """Without related rows."""
        model, sql, _ = self.written
        return list(model._base_manager.raw(sql, self._parameters(numbers)))

    def one(self, *numbers: int) -> Row:
        for row in self.models(*numbers):
            return row
        raise self.written[0].DoesNotExist  # type: ignore[attr-defined]

    def values(self, *numbers: int) -> list[tuple[Any, ...]]:
        """As the database gives them, so for columns of whole numbers and plain text."""
        with connection.cursor() as cursor:
            cursor.execute(self.written[1], self._parameters(numbers))
            return cursor.fetchall()

    def _parameters(self, numbers: tuple[int, ...]) -> list[Any]:
        given = dict(zip(STAND_INS, numbers, strict=False))
        return [given.get(parameter, parameter) for parameter in self.written[2]]
