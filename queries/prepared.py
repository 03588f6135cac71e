"""Queries that every move makes, turned into SQL once. Django takes longer to write one than to run it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row", bound=Model)
# Stand in for the arguments while the SQL is written. They fit any column of whole numbers or text.
STAND_INS = (2_000_000_001, 2_000_000_002)
_PLACES = {form(stand_in): place for place, stand_in in enumerate(STAND_INS) for form in (int, str)}
# A larger number would overflow the database's own, and so names no row.
_NUMBERS = range(-(2**63), 2**63)


class Prepared(Generic[Row]):
    """`write` takes one or two whole numbers or texts, and its query may depend on nothing else."""

    def __init__(self, write: Callable[..., QuerySet[Row, Any]]) -> None:
        self.write = write

    def models(self, *arguments: int | str) -> list[Row]:
        """With the related rows that the query selects, but no annotations."""
        return [self._read(row) for row in self.values(*arguments)]

    def first(self, *arguments: int | str) -> Row | None:
        return next(iter(self.models(*arguments)), None)

    def one(self, *arguments: int | str) -> Row:
        if (row := self.first(*arguments)) is None:
            raise self._written[0].query.model.DoesNotExist
        return row

    def values(self, *arguments: int | str) -> list[tuple[Any, ...]]:
        """As the database gives them, so for columns of whole numbers and plain text."""
        if any(isinstance(argument, int) and argument not in _NUMBERS for argument in arguments):
            return []
        _, sql, parameters = self._written
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, [arguments[_PLACES[p]] if p in _PLACES else p for p in parameters])
            return cursor.fetchall()

    @cached_property
    def _written(self) -> tuple[Any, str, tuple[Any, ...]]:
        rows = self.write(*STAND_INS[: self.write.__code__.co_argcount])
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        return compiler, *compiler.as_sql()

    @cached_property
    def _read(self) -> Callable[[tuple[Any, ...]], Row]:
        """What Django's ModelIterable works out afresh for each query."""
        compiler = self._written[0]
        columns = [column for column, *_ in compiler.select]
        converters = compiler.get_converters(columns)
        own = compiler.klass_info["select_fields"]
        model, names = compiler.klass_info["model"], [columns[index].target.attname for index in own]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

        def read(stored: tuple[Any, ...]) -> Row:
            [row] = compiler.apply_converters([stored], converters)
            found = model.from_db(DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1])
            for populator in related:
                populator.populate(row, found)
            return found

        return read


def save_fields(row: Model, names: Sequence[str]) -> None:
    """`row.save(update_fields=names)`, for fields that take no expressions and do not fill themselves in."""
    database, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *changes, which = (f"{database.ops.quote_name(field.column)} = %s" for field in fields)
    with database.cursor() as cursor:
        cursor.execute(
            f"UPDATE {database.ops.quote_name(meta.db_table)} SET {', '.join(changes)} WHERE {which}",
            [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields],
        )
