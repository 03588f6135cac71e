"""An expected result and its words in one piece."""

from typing import Literal

import msgspec

from battles.rules.expected_results import expected_results
from battles.rules.state import BattleState
from battles.wording.moves import expectation
from tabletop.engine import Choice


class Prospect(msgspec.Struct, frozen=True):
    measure: Literal["damage", "healing", "freeze", "bonus", "help"]
    value: float
    text: str


def outlook(battle: BattleState, choice: Choice) -> dict[int, Prospect]:
    results = expected_results(battle, choice).items()
    return {index: Prospect(result.measure, result.value, expectation(result)) for index, result in results}
