"""What every screen may show. It is built from those who have entered, so no waiting wave can leak."""

import msgspec

from battles.rules.state import BattleState, Boon, Fighter, Result
from battles.rules.targets import opponents
from characters.rules.abilities import Ability, Effect
from characters.rules.ratings import STEP, Ratings


class FighterView(msgspec.Struct, frozen=True):
    id: int
    hero: bool
    name: str
    ref: int | None
    kind: str
    art: str
    ratings: Ratings
    health: int
    full_health: int
    actions: int
    # None while it has no active skill to spend them on.
    uses: int | None
    full_uses: int
    actives: tuple[Ability, ...]
    traits: tuple[Ability, ...]
    locked: tuple[Ability, ...]
    bloodied: bool
    frozen: bool
    hidden: bool
    # Opponents must aim at it.
    taunting: bool
    # `lasting` in words, such as "+6 attack", for programs written against the first release.
    boons: tuple[str, ...]
    # The lasting skills on it, for good or ill.
    lasting: tuple[Boon, ...] = ()
    has_portrait: bool = False
    boss: bool = False
    helped: bool = False
    got_up: bool = False

    @property
    def down(self) -> bool:
        return not self.health

    @property
    def health_percent(self) -> int:
        """Rounded up, so that only the fallen show an empty bar."""
        return -(-100 * self.health // self.full_health)


class BattleView(msgspec.Struct, frozen=True):
    # In the order of play, without the withdrawn.
    order: tuple[FighterView, ...]
    round: int
    acting: FighterView | None
    up_next: FighterView | None
    actions_left: int
    # Those of whom the acting fighter must aim at one.
    drawn_to: tuple[FighterView, ...]
    exchanges: int
    result: Result | None

    @property
    def heroes(self) -> list[FighterView]:
        return [fighter for fighter in self.order if fighter.hero]

    @property
    def foes(self) -> list[FighterView]:
        return [fighter for fighter in self.order if not fighter.hero]


def view(battle: BattleState, seat: int | None = None) -> BattleView:
    shown = {i: _shown(battle.fighters[i]) for i in battle.order if not battle.fighters[i].withdrawn}
    order = tuple(shown.values())
    if battle.result:
        return BattleView(order, battle.round, None, None, 0, (), battle.exchanges, battle.result)
    _, drawing = opponents(battle, battle.fighters[battle.acting])
    return BattleView(
        order=order,
        round=battle.round,
        acting=shown[battle.acting],
        up_next=shown[_up_next(battle)],
        actions_left=battle.actions_left,
        drawn_to=tuple(shown[fighter.id] for fighter in drawing),
        exchanges=battle.exchanges,
        result=None,
    )


def _up_next(battle: BattleState) -> int:
    """Who would act if this turn ended now, leaving aside any wave that is due."""
    later = [battle.fighters[i] for i in battle.order[battle.order.index(battle.acting) + 1 :]]
    for fighter in later:
        if fighter.standing and not fighter.frozen:
            return fighter.id
    lost = {fighter.id for fighter in later}
    next_round = sorted(battle.fighters, key=lambda f: (-f.ratings.speed, not f.hero, f.id))
    return next(f.id for f in next_round if f.standing and f.frozen <= (f.id in lost))


def _shown(fighter: Fighter) -> FighterView:
    return FighterView(
        id=fighter.id,
        hero=fighter.hero,
        name=fighter.name,
        ref=fighter.ref,
        kind=fighter.kind,
        art=fighter.art,
        ratings=fighter.ratings,
        health=fighter.health,
        full_health=fighter.full_health,
        actions=1 + fighter.pace // STEP,
        uses=fighter.uses if fighter.actives else None,
        full_uses=fighter.full_uses,
        actives=fighter.actives,
        traits=fighter.traits,
        locked=fighter.locked,
        bloodied=fighter.bloodied,
        frozen=bool(fighter.frozen),
        hidden=bool(fighter.hidden and not fighter.frozen),
        taunting=bool(fighter.taunting or fighter.draws),
        boons=tuple(
            f"{boon.amount:+} {boon.ability.target_rating}".replace("-", "−")
            if boon.ability.effect is Effect.BONUS
            else boon.ability.name
            for boon in fighter.boons
        ),
        lasting=fighter.boons,
        has_portrait=fighter.has_portrait,
        boss=fighter.boss,
        helped=fighter.helped,
        got_up=fighter.got_up,
    )
