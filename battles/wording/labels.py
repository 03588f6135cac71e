"""What screens call a result, a tactic and a lasting skill."""

from battles.rules.state import Boon, Result
from battles.rules.tactics import Tactic
from characters.rules.abilities import Effect

RESULT_LABELS = {Result.WON: "Victory", Result.LOST: "Defeat", Result.TIME: "Time called"}
TACTIC_LABELS = {
    Tactic.STURDIEST: "Sturdiest hero",
    Tactic.SPREAD: "Spread the damage",
    Tactic.STRONGEST: "Strongest hero",
    Tactic.WEAKEST: "Weakest hero",
    Tactic.RANDOM: "Random",
}


def bonus_label(amount: float, rating: str) -> str:
    return f"{amount:+} {rating}".replace("-", "−")


def boon_label(boon: Boon) -> str:
    ability = boon.ability
    return bonus_label(boon.amount, ability.target_rating) if ability.effect is Effect.BONUS else ability.name
