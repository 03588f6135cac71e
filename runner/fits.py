"""Fitting battles in the background, so that Start never waits."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from datetime import timedelta
from functools import partial
from threading import Lock
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from battles.pacing import Fit, Terms, fit_to_room, plan_as_written
from battles.pacing.estimates import rough_fit
from battles.pacing.hall_fitting import SMALLEST_HALL, fit_together, in_groups
from battles.rules import Lineup
from runner.models import PreparedFit
from tabletop.background import FORECASTS
from tabletop.live.lanes import Lane
from workshops.fingerprints import fingerprint

KEEPING = Lane("fits", threads=1)
KEPT_FOR = timedelta(days=1)

Fitting = Future[Fit] | Future[list[Fit]]

# By workshop, the fits that this process has asked for and that are still wanted, by key.
_asked: dict[int, dict[str, Fitting]] = {}
_asking = Lock()


class Wish(NamedTuple):
    """One party's battle, as set-up has it."""

    lineup: Lineup
    terms: Terms
    # Otherwise the foes stay as they are, and only the plan and the forecast are wanted.
    fitted: bool

    @property
    def key(self) -> str:
        numbers = [(hero.ratings, hero.abilities, hero.uses_spent) for hero in self.lineup.heroes]
        return fingerprint((numbers, replace(self.lineup, heroes=()), self.terms, self.fitted))


def ready(wishes: Sequence[Wish]) -> list[Fit | None]:
    kept = dict(PreparedFit.objects.filter(key__in=[wish.key for wish in wishes]).values_list("key", "fit"))
    fits = [msgspec.json.decode(kept[wish.key], type=Fit) if wish.key in kept else None for wish in wishes]
    return [
        fit and Fit(replace(fit.lineup, heroes=wish.lineup.heroes), fit.plan)
        for wish, fit in zip(wishes, fits, strict=True)
    ]


def to_start_from(wishes: Sequence[Wish]) -> list[Fit]:
    """A party whose fit is not ready gets a rough one."""
    return [fit or rough_fit(*wish) for wish, fit in zip(wishes, ready(wishes), strict=True)]


def prepare(workshop_id: int, wishes: Sequence[Wish]) -> list[Fit | None]:
    """The fits that are ready. The others are begun, in place of any that the workshop wanted before."""
    fits = ready(wishes)
    missing = {wish.key: wish for wish, fit in zip(wishes, fits, strict=True) if fit is None}
    transaction.on_commit(partial(_ask_for, workshop_id, missing, len(wishes)))
    return fits


def _ask_for(workshop_id: int, missing: dict[str, Wish], parties: int) -> None:
    with _asking:
        before = _asked.pop(workshop_id, {})
        now = {key: future for key, future in before.items() if key in missing and not future.done()}
        for future in set(before.values()) - set(now.values()):
            future.cancel()
        for keys, future in _begin({key: wish for key, wish in missing.items() if key not in now}, parties):
            future.add_done_callback(partial(KEEPING.start, _keep, keys))
            now |= dict.fromkeys(keys, future)
        if now:
            _asked[workshop_id] = now


def _begin(wishes: dict[str, Wish], parties: int) -> Iterator[tuple[list[str], Fitting]]:
    """Each piece of work, after the keys of its fits. One set-up's wishes differ only in their heroes."""
    together = [key for key, wish in wishes.items() if wish.fitted and len(wishes) >= SMALLEST_HALL]
    for keys in in_groups(together):
        lineups, terms = [wishes[key].lineup for key in keys], wishes[keys[0]].terms
        yield keys, FORECASTS.submit(fit_together, lineups, terms, keys[0], len(together))
    for key, wish in wishes.items():
        if not wish.fitted:
            yield [key], FORECASTS.submit(plan_as_written, wish.lineup, wish.terms, key, parties)
        elif not together:
            yield [key], FORECASTS.submit(fit_to_room, wish.lineup, wish.terms, key)


def _keep(keys: list[str], done: Fitting) -> None:
    # The pool breaks when the server stops, and starts again if the fit is asked for again.
    if done.cancelled() or isinstance(done.exception(), BrokenProcessPool):
        return
    found = done.result()
    fits = [found] if isinstance(found, Fit) else found
    nameless = [msgspec.json.encode(Fit(replace(fit.lineup, heroes=()), fit.plan)).decode() for fit in fits]
    PreparedFit.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()
    PreparedFit.objects.bulk_create(
        [PreparedFit(key=key, fit=fit) for key, fit in zip(keys, nameless, strict=True)],
        ignore_conflicts=True,
    )
