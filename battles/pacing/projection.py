"""Where a battle is heading, worked out from averages with no dice. It takes some tens of microseconds."""

from functools import lru_cache
from operator import attrgetter

import msgspec

from battles.pacing.history import History
from battles.rules import BattleState, Entrant, Fighter
from battles.rules.odds import plain_damage
from battles.rules.skill_sense import THRIFT
from characters.rules.abilities import Ability, Effect, Slot
from characters.rules.ratings import Ratings

# Until a party has shown its habits it is taken to be ordinary. The guess counts as this many turns.
GUESSED_TURNS = 3
GUESSED_SKILL_RATE, GUESSED_SKILL_GAIN, GUESSED_SCATTER = 0.35, 1.2, 0.25
# The share of the blow that fells someone which goes to waste.
OVERKILL = 0.45
_STRIKE, _ACTIVE, _EFFORT = Effect.STRIKE, Slot.ACTIVE, attrgetter("effort")


class Party(msgspec.Struct, gc=False):
    """The standing heroes as one body. Its ratings are their means."""

    # Each one's actions and attack.
    swings: tuple[tuple[int, int], ...]
    speeds: list[int]
    ratings: Ratings
    health: float
    # The falls that it would take to beat it.
    lives: int
    # These two count the fallen too.
    heroes: int
    full_health: float
    # Its damage as a share of what plain attacks would do, and what else a turn of its brings.
    efficiency: float = 1.0
    efficiency_without_skills: float = 1.0
    exchanges_a_turn: float = 1.0
    healing_a_turn: float = 0.0
    freezes_a_turn: float = 0.0
    scatter: float = GUESSED_SCATTER


class Threat(msgspec.Struct, gc=False):
    """One foe as the party will meet it."""

    # The rounds of the party's plain attacks that would fell it.
    effort: float
    # What such a round takes off its health.
    damage_taken: float
    # The damage of one of its turns, and what a striking skill adds to that for as long as its uses last.
    harm: float
    skill_harm: float
    skill_turns: float
    actions: int
    # The share of a round until its next turn.
    wait: float


class Position(msgspec.Struct, gc=False):
    party: Party
    # By each standing foe's id.
    foes: dict[int, Threat]
    # Each wave that is to come, after the rounds until it is due.
    waves: list[tuple[float, list[Threat]]]


class Projection(msgspec.Struct, gc=False):
    exchanges: float
    # The share of its full health that the party would have left. Below 0, it would lose.
    margin: float
    foe_turns: float = 0.0


def position_of(battle: BattleState, history: History) -> Position:
    heroes = battle.side(True)
    party = _party(battle, heroes)
    place, passed, foes = battle.order.index(battle.acting), 0, {}
    for index in battle.order[place:] + battle.order[:place]:
        fighter = battle.fighters[index]
        if fighter.health and not fighter.withdrawn:
            if fighter.hero:
                passed += 1
            else:
                wait = passed / len(heroes) + fighter.frozen
                foes[index] = threat_of(
                    party, fighter.ratings, fighter.health, fighter.actives, fighter.uses, wait
                )
    gone = len([1 for index in battle.order[:place] if battle.fighters[index].hero]) / len(heroes)
    waves = []
    for _, wave in battle.waiting_waves():
        due = float("inf") if wave.round is None else max(0.0, wave.round - battle.round - min(1, gone))
        arriving = [
            (newcomer(party, group.foe, wave.round is not None), group.count) for group in wave.groups
        ]
        waves.append((due, [threat for threat, count in arriving for _ in range(count)]))
    effort = sum(map(_EFFORT, foes.values())) + sum([sum(map(_EFFORT, wave)) for _, wave in waves])
    _learn_habits(party, heroes, history, effort)
    return Position(party, foes, waves)


def newcomer(party: Party, foe: Entrant, as_a_round_begins: bool = False) -> Threat:
    speed, speeds = foe.ratings.speed, party.speeds
    wait = len([1 for other in speeds if other >= speed]) / len(speeds) if as_a_round_begins else 0.5
    return threat_of(party, foe.ratings, foe.full_health, foe.abilities, foe.ratings.uses, wait)


def threat_of(
    party: Party, ratings: Ratings, health: float, abilities: tuple[Ability, ...], uses: int, wait: float
) -> Threat:
    actions, size = ratings.actions, len(party.swings)
    harm = best = plain_damage(actions, ratings.attack - party.ratings.defense)
    for skill in abilities if uses else ():
        if skill.effect is _STRIKE and skill.slot is _ACTIVE:
            power = getattr(ratings, skill.rating, 0) + skill.amount
            blow = plain_damage(
                skill.dice, power - getattr(party.ratings, skill.target_rating, 0), skill.target_dice
            )
            best = max(best, actions * min(size, skill.targets) * blow)
    taken = damage_a_round(party.swings, ratings.defense)
    skill_turns = uses / actions if best > THRIFT * harm else 0
    return Threat(health / taken + OVERKILL / size, taken, harm, best - harm, skill_turns, actions, wait)


@lru_cache(maxsize=4096)
def damage_a_round(swings: tuple[tuple[int, int], ...], defense: int) -> float:
    return sum([plain_damage(actions, attack - defense) for actions, attack in swings])


def project(position: Position) -> Projection:
    party = position.party
    # Each foe on the field, with the rounds that it still takes to fell, and those it has lived so far.
    field = [(foe.effort / party.efficiency, 0.0, foe) for foe in position.foes.values()]
    fallen: list[tuple[float, Threat]] = []
    rounds = 0.0
    for due, wave in [*position.waves, (float("inf"), [])]:
        field, lasted = _fight(field, party.scatter, max(0.0, due - rounds), fallen)
        rounds += lasted
        field += [(foe.effort / party.efficiency, 0.0, foe) for foe in wave]

    harm = turns = exchanges = 0.0
    for life, foe in fallen:
        taken = life - foe.wait + 0.5
        if taken > 0:
            skilled = taken if taken < foe.skill_turns else foe.skill_turns
            harm += taken * foe.harm + skilled * foe.skill_harm
            exchanges += taken + skilled * (foe.actions - 1)
            turns += taken
    hero_turns = rounds * len(party.swings)
    harm *= max(0.5, 1 - hero_turns * party.freezes_a_turn / (turns or 1))
    wasted = OVERKILL * party.lives * min(harm / (exchanges or 1), party.full_health / party.heroes)
    left = party.health + wasted + hero_turns * party.healing_a_turn - harm
    return Projection(exchanges + hero_turns * party.exchanges_a_turn, left / party.full_health, turns)


def _fight(
    field: list[tuple[float, float, Threat]], scatter: float, most: float, fallen: list[tuple[float, Threat]]
) -> tuple[list[tuple[float, float, Threat]], float]:
    """Fight for `most` rounds or until the field is clear. Gives those still standing, and the rounds."""
    field.sort(key=lambda entry: entry[0] * entry[2].damage_taken)
    total = sum([entry[0] for entry in field])
    before, standing = 0.0, []
    for place, (rounds, lived, foe) in enumerate(field, 1):
        # It falls after every weaker foe, and after whatever the party spends on stronger ones meanwhile:
        # nothing if it gangs up, as much on each as on this one at random, and everything at worst.
        before += rounds
        at_random = min(rounds * (len(field) - place), total - before)
        if scatter <= 0.5:
            life = before + 2 * scatter * at_random
        else:
            life = before + at_random + (2 * scatter - 1) * (total - before - at_random)
        if life <= most:
            fallen.append((lived + life, foe))
        else:
            standing.append((min(rounds, life - most), lived + most, foe))
    if not standing:
        return [], total
    share = max(0.0, total - most) / sum([entry[0] for entry in standing])
    return [(rounds * share + 1e-9, lived, foe) for rounds, lived, foe in standing], most


def _party(battle: BattleState, heroes: list[Fighter]) -> Party:
    health = defense = magic = speed = lives = 0
    for hero in heroes:
        reserve, ratings = battle.health_in_reserve(hero), hero.ratings
        # Blows go to those with health to spare, so it is their ratings that count.
        weight = hero.health + reserve
        health, lives = health + weight, lives + 1 + bool(reserve)
        defense += weight * ratings.defense
        magic += weight * ratings.magic
        speed += weight * ratings.speed
    full_healths = [f.full_health for f in battle.fighters if f.hero and not f.withdrawn]
    return Party(
        swings=tuple([(hero.ratings.actions, hero.ratings.attack) for hero in heroes]),
        speeds=[hero.pace for hero in heroes],
        ratings=Ratings(0, round(defense / health), round(magic / health), round(speed / health)),
        health=health,
        lives=lives,
        heroes=len(full_healths),
        full_health=sum(full_healths),
    )


def _learn_habits(party: Party, heroes: list[Fighter], history: History, rounds: float) -> None:
    """The party goes on as it has played so far, except that its skills run out."""
    plain, skilled, size = history.plain_turns, history.skill_turns, len(heroes)
    guess = GUESSED_TURNS * (plain.plain_damage + skilled.plain_damage + 10) / (history.turns + 1)
    rate = (skilled.count + GUESSED_TURNS * GUESSED_SKILL_RATE) / (history.able_turns + GUESSED_TURNS)
    uses_a_turn = (skilled.skills + 1) / (skilled.count + 1)
    to_come = sum([min(hero.uses / uses_a_turn, rate * rounds) for hero in heroes if hero.actives])
    share = min(1.0, to_come / (rounds * size))

    def mixed(with_skill: float, without: float) -> float:
        return share * with_skill + (1 - share) * without

    party.efficiency_without_skills = (plain.damage + guess) / (plain.plain_damage + guess)
    party.efficiency = mixed(
        (skilled.damage + guess * GUESSED_SKILL_GAIN) / (skilled.plain_damage + guess),
        party.efficiency_without_skills,
    )
    actions = sum([swing[0] for swing in party.swings]) / size
    party.exchanges_a_turn = mixed(
        (skilled.exchanges + actions) / (skilled.count + 1), (plain.exchanges + 1) / (plain.count + 1)
    )
    party.healing_a_turn = mixed(skilled.healing / (skilled.count + 1), 0)
    party.freezes_a_turn = mixed(skilled.frozen / (skilled.count + 1), 0)
    party.scatter = (history.scatter + GUESSED_TURNS * GUESSED_SCATTER) / (history.aimed + GUESSED_TURNS)
