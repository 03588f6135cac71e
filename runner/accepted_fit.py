"""The rule for lagging heroes, and a fit that the set-up form brings, signed, from the `setup_fit` route."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from django.core import signing
from msgspec.structs import replace

from battles.forecast.lifting import lifted
from battles.forecast.scaling import groups, with_groups
from battles.rules import Group, Lineup
from characters.rules.ratings import Ratings
from workshops.fingerprints import fingerprint

T = TypeVar("T")


class Fitted(msgspec.Struct, frozen=True, array_like=True):
    # Fingerprints of what it was made for.
    foes: str
    heroes: str
    # For each party, each group's count, ratings and health.
    numbers: list[list[tuple[int, Ratings, int]]]


def adjusted(lineups: Sequence[Lineup], data: Mapping[str, Any]) -> list[Lineup]:
    """The line-ups as they should start. A fit that was made for other foes is left out."""
    found = with_house_rule(lineups, data)
    fit = fit_in(found, data)
    if fit is None:
        return found
    return [
        with_groups(
            lineup,
            [
                Group(replace(group.foe, ratings=ratings, health=health), count)
                for group, (count, ratings, health) in zip(groups(lineup), numbers, strict=True)
            ],
        )
        for lineup, numbers in zip(found, fit.numbers, strict=True)
    ]


def with_house_rule(lineups: Sequence[Lineup], data: Mapping[str, Any]) -> list[Lineup]:
    return [lifted(lineup) if data.get("lift") else lineup for lineup in lineups]


def fit_in(lineups: Sequence[Lineup], data: Mapping[str, Any]) -> Fitted | None:
    fit = unsealed(data.get("fitted", ""), Fitted)
    return fit if fit and fit.foes == foes_fingerprint(lineups) else None


def fit_token(lineups: Sequence[Lineup], fitted: Sequence[Lineup]) -> str:
    """The value of the form's `fitted` field that turns `lineups` into `fitted`."""
    numbers = [[(g.count, g.foe.ratings, g.foe.full_health) for g in groups(lineup)] for lineup in fitted]
    return sealed(Fitted(foes_fingerprint(lineups), heroes_fingerprint(lineups), numbers))


def foes_fingerprint(lineups: Sequence[Lineup]) -> str:
    return fingerprint([[(wave.round, wave.groups) for wave in lineup.waves] for lineup in lineups])


def heroes_fingerprint(lineups: Sequence[Lineup]) -> str:
    return fingerprint(
        [
            (lineup.skills_unlocked, [(h.ratings, h.abilities, h.uses_spent) for h in lineup.heroes])
            for lineup in lineups
        ]
    )


def sealed(value: msgspec.Struct) -> str:
    return signing.dumps(msgspec.to_builtins(value), salt=type(value).__name__, compress=True)


def unsealed(text: str, kind: type[T]) -> T | None:
    try:
        return msgspec.convert(signing.loads(text, salt=kind.__name__), kind)
    except (signing.BadSignature, msgspec.ValidationError):
        return None
