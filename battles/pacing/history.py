"""How a party has been playing, counted from the battle's events.

Damage is counted as what each move would do on average, never as what it rolled, so that luck is not
mistaken for habit.
"""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field

from battles.rules import BattleState, Event, Fighter
from battles.rules import events as e
from battles.rules.odds import plain_damage
from battles.rules.state import NudgeKind

# A bonus to an attack that is no larger than this is taken to come from a passive skill.
LASTING_BONUS = 3


@dataclass(slots=True)
class Turns:
    """Some turns of heroes, added up."""

    count: int = 0
    exchanges: int = 0
    skills: int = 0
    damage: float = 0.0
    # What the same turns would have done as one basic attack each.
    plain_damage: float = 0.0
    healing: int = 0
    frozen: int = 0


@dataclass(slots=True)
class History:
    exchanges: int = 0
    plain_turns: Turns = field(default_factory=Turns)
    skill_turns: Turns = field(default_factory=Turns)
    # Turns in which the hero had a skill to use, and turns in which they did nothing.
    able_turns: int = 0
    idle_turns: int = 0
    # Blows with a choice of foes. Each adds 0 to `scatter` if it hit the weakest, and 1 if the healthiest.
    aimed: int = 0
    scatter: float = 0.0
    # Basic attacks that would have done twice as much to another foe, and ones that held back actions.
    into_armour: int = 0
    split: int = 0
    # The exchange at which each of these last happened.
    wave_at: int = 0
    nudged_at: int | None = None
    hinted_at: int | None = None
    fell_at: dict[int, int] = field(default_factory=dict)
    _foe_health: dict[int, int] = field(default_factory=dict)
    _skills_used: Counter[int] = field(default_factory=Counter)
    _last_defense: int = 0
    _hero: Fighter | None = None
    _turn: Turns = field(default_factory=Turns)

    def copy(self) -> "History":
        twin = copy(self)
        twin.plain_turns, twin.skill_turns = copy(self.plain_turns), copy(self.skill_turns)
        twin.fell_at, twin._foe_health = dict(self.fell_at), dict(self._foe_health)
        twin._skills_used, twin._turn = self._skills_used.copy(), copy(self._turn)
        return twin

    def add(self, battle: BattleState, events: Iterable[Event]) -> None:
        """Count some more events. `battle` is any state from after them."""
        for event in events:
            if isinstance(event, e.Exchange):
                self.exchanges += 1
                self._turn_of(battle.fighters[event.actor.id])
                if self._hero:
                    self._count_exchange(battle, self._hero, event)
            elif isinstance(event, e.Changed):
                if event.change == "passed":
                    self._turn_of(battle.fighters[event.fighter.id])
                elif event.change == "fell":
                    self.fell_at[event.fighter.id] = self.exchanges
                    self._foe_health.pop(event.fighter.id, None)
            elif isinstance(event, e.RoundBegan):
                self._end_turn()
            elif isinstance(event, e.WaveEntered):
                self.wave_at = self.exchanges
                self._meet(battle, event.foes)
            elif isinstance(event, e.Bend):
                self._count_bend(battle, event)

    def _meet(self, battle: BattleState, arrivals: Iterable[e.Who]) -> None:
        fighters = [battle.fighters[who.id] for who in arrivals]
        self._foe_health.update({foe.id: foe.full_health for foe in fighters if not foe.hero})

    def _count_bend(self, battle: BattleState, event: e.Bend) -> None:
        match event:
            case e.Hinted():
                self.hinted_at = self.exchanges
            case e.Nudged():
                self.nudged_at = self.exchanges
                if event.nudge is NudgeKind.REINFORCEMENTS:
                    self._meet(battle, event.fighters)
                elif event.nudge is NudgeKind.FLEES:
                    for who in event.fighters:
                        self._foe_health.pop(who.id, None)
            case e.FighterBent(bend="added"):
                self._meet(battle, [event.fighter])
            case e.FighterBent(bend="withdrawn"):
                self._foe_health.pop(event.fighter.id, None)

    def _turn_of(self, actor: Fighter) -> None:
        if self._hero is None or self._hero.id != actor.id:
            self._end_turn()
            self._hero = actor if actor.hero else None

    def _count_exchange(self, battle: BattleState, hero: Fighter, event: e.Exchange) -> None:
        turn = self._turn
        turn.exchanges += 1
        turn.skills += bool(event.skill) and not isinstance(event, e.Helped)
        if isinstance(event, e.Healed):
            turn.healing += sum([mend.applied for mend in event.mends])
        elif isinstance(event, e.Chilled):
            turn.frozen += sum([chill.frozen for chill in event.chills])
        elif isinstance(event, e.Struck):
            dice, power = len(event.score.dice), event.score.value + event.score.bonus
            target = battle.fighters[event.blows[0].target.id]
            self._last_defense = target.ratings.defense
            self._count_aim(battle, hero, target, is_basic=not event.skill)
            self.split += not (event.skill or turn.skills) and dice < hero.ratings.actions
            usual = plain_damage(hero.ratings.actions, hero.ratings.attack - target.ratings.defense)
            for blow in event.blows:
                guard = blow.defense
                damage = plain_damage(dice, power - guard.value - guard.bonus, len(guard.dice))
                # Whatever a skill adds beyond felling the foe is wasted.
                damage = min(damage, max(usual, self._foe_health.get(blow.target.id, 0)))
                plain = damage
                if guard.frozen or (not event.skill and event.score.bonus > LASTING_BONUS):
                    # What frost or a boon adds to a blow is a skill's doing, and ends when the uses do.
                    plain = min(damage, plain_damage(dice, hero.ratings.attack - target.ratings.defense))
                self.skill_turns.damage += damage - plain
                turn.damage += plain
                self._foe_health[blow.target.id] = blow.health

    def _count_aim(self, battle: BattleState, hero: Fighter, target: Fighter, is_basic: bool) -> None:
        healths = self._foe_health
        if len(healths) < 2 or target.id not in healths:
            return
        own = healths[target.id]
        self.aimed += 1
        self.scatter += len([1 for health in healths.values() if health < own]) / (len(healths) - 1)
        if is_basic and target.ratings.defense + 5 > hero.ratings.attack:
            softest = min([battle.fighters[foe].ratings.defense for foe in healths])
            actions, attack = hero.ratings.actions, hero.ratings.attack
            blow = plain_damage(actions, attack - target.ratings.defense)
            self.into_armour += plain_damage(actions, attack - softest) > 2 * blow

    def _end_turn(self) -> None:
        hero, turn = self._hero, self._turn
        if hero is None:
            return
        self.able_turns += bool(hero.actives) and self._skills_used[hero.id] < hero.full_uses
        self.idle_turns += not turn.exchanges
        self._skills_used[hero.id] += turn.skills
        total = self.skill_turns if turn.skills else self.plain_turns
        total.count += 1
        total.exchanges += turn.exchanges
        total.skills += turn.skills
        total.damage += turn.damage
        total.healing += turn.healing
        total.frozen += turn.frozen
        total.plain_damage += plain_damage(hero.ratings.actions, hero.ratings.attack - self._last_defense)
        self._hero, self._turn = None, Turns()

    @property
    def turns(self) -> int:
        return self.plain_turns.count + self.skill_turns.count


def history_of(battle: BattleState, events: Iterable[Event]) -> History:
    """From every event that has not been undone, oldest first, and the state that they led to."""
    history = History()
    history.add(battle, events)
    return history
