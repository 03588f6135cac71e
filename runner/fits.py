"""Fitting battles in the background, so that Start never waits."""

from collections.abc import Sequence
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
from battles.rules import Lineup
from runner.models import PreparedFit
from tabletop.background import FORECASTS
from tabletop.live.lanes import Lane
from workshops.fingerprints import fingerprint

KEEPING = Lane("fits", threads=1)
KEPT_FOR = timedelta(days=1)

# By workshop, the fits that this process has asked for and that are still wanted, by key.
_asked: dict[int, dict[str, Future[Fit]]] = {}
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
        before, now = _asked.pop(workshop_id, {}), {}
        for key in before.keys() - missing.keys():
            before[key].cancel()
        for key, wish in missing.items():
            if key in before and not before[key].done():
                now[key] = before[key]
                continue
            work = fit_to_room if wish.fitted else plan_as_written
            now[key] = FORECASTS.submit(work, wish.lineup, wish.terms, key, parties)
            now[key].add_done_callback(partial(KEEPING.start, _keep, key))
        if now:
            _asked[workshop_id] = now


def _keep(key: str, done: Future[Fit]) -> None:
    # The pool breaks when the server stops, and starts again if the fit is asked for again.
    if done.cancelled() or isinstance(done.exception(), BrokenProcessPool):
        return
    fit = done.result()
    nameless = msgspec.json.encode(Fit(replace(fit.lineup, heroes=()), fit.plan)).decode()
    PreparedFit.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()
    PreparedFit.objects.bulk_create([PreparedFit(key=key, fit=nameless)], ignore_conflicts=True)
