import pytest

from queries.prepared import Prepared, save_fields
from tabletop.models import Game, Step

BETWEEN = Prepared(lambda low, high: Game.objects.filter(kind="rush", pk__range=(low, high)).order_by("-pk"))


def test_one_query_serves_any_numbers_and_keeps_its_own_conditions(db):
    first, _, third = (Game.objects.create(kind=kind) for kind in ("rush", "wars", "rush"))
    assert BETWEEN.models(first.pk, third.pk) == [third, first]
    assert BETWEEN.one(first.pk, first.pk).started_at == first.started_at
    assert [row[0] for row in BETWEEN.values(third.pk, third.pk + 9)] == [third.pk]


def test_a_missing_row_raises_its_models_own_error(db):
    with pytest.raises(Step.DoesNotExist):
        Prepared(lambda game: Step.objects.filter(game=game)).one(1)


def test_related_rows_come_with_it_and_are_converted_as_djangos_own_are(db, django_assert_num_queries):
    game = Game.objects.create(kind="rush")
    Step.objects.create(game=game, number=0, rolls=[4, 17])
    of_kind = Prepared(lambda kind: Step.objects.select_related("game").filter(game__kind=kind))
    with django_assert_num_queries(1):
        step = of_kind.one("rush")
        assert (step.rolls, step.game.started_at) == ([4, 17], game.started_at)
    assert of_kind.first("wars") is None


def test_a_number_too_large_for_the_database_finds_nothing(db):
    assert BETWEEN.models(1, 2**63) == []


def test_saving_fields_writes_those_of_that_row_and_nothing_else(db):
    game = Game.objects.create(kind="rush")
    step, _ = (Step.objects.create(game=game, number=number, events="[]") for number in (0, 1))
    step.rolls, step.created_at, step.events = [4, 17], game.started_at, "not saved"
    save_fields(step, ["rolls", "created_at"])
    saved, other = Step.objects.order_by("number")
    assert (saved.rolls, saved.created_at, saved.events) == ([4, 17], game.started_at, "[]")
    assert other.rolls == []
