import pytest

from tabletop.models import Game, Step
from tabletop.prepared import Prepared

BETWEEN = Prepared(lambda low, high: Game.objects.filter(kind="rush", pk__range=(low, high)).order_by("-pk"))


def test_one_query_serves_any_numbers_and_keeps_its_own_conditions(db):
    first, _, third = (Game.objects.create(kind=kind) for kind in ("rush", "wars", "rush"))
    assert BETWEEN.models(first.pk, third.pk) == [third, first]
    assert BETWEEN.one(first.pk, first.pk).started_at == first.started_at
    assert [row[0] for row in BETWEEN.values(third.pk, third.pk + 9)] == [third.pk]


def test_a_missing_row_raises_its_models_own_error(db):
    with pytest.raises(Step.DoesNotExist):
        Prepared(lambda game: Step.objects.filter(game=game)).one(1)
