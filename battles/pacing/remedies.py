"""Choosing a nudge, and its size: whichever leaves the battle nearest to its plan."""

from collections.abc import Iterator
from statistics import fmean

from msgspec.structs import replace

from battles.pacing.bearing import Bearing
from battles.pacing.projection import Position, damage_a_round, newcomer, threat_of
from battles.rules import BattleState, Entrant, Fighter, Group
from battles.rules.lineup import MAX_FOES
from battles.rules.nudges import Nudge
from battles.rules.state import NudgeKind
from characters.rules.ratings import MAX_HEALTH, MAX_RATING

# A nudge's effect is worked out at full size, and taken to be in proportion at these.
SIZES = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1.0)
# The most that one nudge does: to a foe's health, to the harm of its blows, and to a hero's health.
MOST_CRACKED, MOST_TIRED, MOST_ENRAGED, MOST_HEALED = 0.8, 0.8, 1.0, 0.8
# No nudge gives a foe a blow that takes more than this share of an average hero's health.
HEAVIEST_BLOW = 0.6
MOST_ARRIVING, MOST_FLEEING = 3, 4

# A nudge, and how far the battle would still be straying after it.
Remedy = tuple[float, Nudge]


def best_remedy(battle: BattleState, bearing: Bearing) -> Remedy | None:
    late, danger = bearing.lateness(bearing.heading.exchanges), bearing.danger(bearing.heading.margin)
    foes = battle.side(False)
    found: list[Remedy] = []
    if late > 0 or danger > 0:
        found += [_best_size(battle, bearing, nudge) for nudge in _easings(battle, bearing, foes, danger > 0)]
        found += [_weighed(battle, bearing, nudge) for nudge in _flights(bearing, foes)]
    if danger < 0 and bearing.may_harden:
        found += [_best_size(battle, bearing, nudge) for nudge in _rages(bearing, foes)]
    if (late < 0 or danger < 0) and late <= 0 and bearing.may_harden:
        found += _reinforcements(battle, bearing)
    return min(found, key=lambda remedy: remedy[0], default=None)


def helping_up(battle: BattleState, bearing: Bearing, fallen: list[Fighter]) -> Nudge:
    """Enough health to stay up for a while, or more if the party needs it."""
    most = max(1, round(MOST_HEALED * fmean([hero.full_health for hero in fallen])))
    return _best_size(battle, bearing, Nudge(NudgeKind.HELPED_UP, _ids(fallen), health=most))[1]


def _easings(battle: BattleState, bearing: Bearing, foes: list[Fighter], in_danger: bool) -> Iterator[Nudge]:
    threats = bearing.position.foes
    toughest = _kin(foes, max(foes, key=lambda foe: threats[foe.id].effort))
    health, defense = min(foe.health for foe in toughest), toughest[0].ratings.defense
    if health > 10:
        lost = round(MOST_CRACKED * health)
        yield Nudge(NudgeKind.CRACKS, _ids(toughest), defense=-(defense // 2), health=-lost)
    if not in_danger:
        return
    worst = _kin(foes, _worst(bearing, foes))
    lost = min(worst[0].ratings.attack, round(MOST_TIRED * threats[worst[0].id].harm))
    if lost > 2:
        yield Nudge(NudgeKind.TIRES, _ids(worst), attack=-lost)
    if fallen := battle.fallen_heroes():
        yield helping_up(battle, bearing, fallen)
    if hurt := [hero for hero in battle.side(True) if hero.health < hero.full_health]:
        most = max(hero.full_health - hero.health for hero in hurt)
        usual = round(MOST_HEALED * fmean([hero.full_health for hero in hurt]))
        if most > 5:
            yield Nudge(NudgeKind.BREATH, _ids(hurt), health=min(most, usual))


def _flights(bearing: Bearing, foes: list[Fighter]) -> Iterator[Nudge]:
    """A boss, and the foe that came with most health, are somebody in the story, and stay."""
    leader = max(foes, key=lambda foe: foe.full_health)
    others = [foe for foe in foes if foe is not leader and not foe.boss]
    others.sort(key=lambda foe: -bearing.position.foes[foe.id].effort)
    for count in range(1, min(MOST_FLEEING, len(others)) + 1):
        yield Nudge(NudgeKind.FLEES, _ids(others[:count]))
    if len(others) > 1:
        yield Nudge(NudgeKind.FLEES, _ids(others[1:2]))


def _rages(bearing: Bearing, foes: list[Fighter]) -> Iterator[Nudge]:
    angry = _kin(foes, _worst(bearing, foes))
    harm = bearing.position.foes[angry[0].id].harm
    gained = round(min(MOST_ENRAGED * harm, _heaviest_blow(bearing) - harm))
    if gained > 2:
        yield Nudge(NudgeKind.ENRAGED, _ids(angry), attack=gained)


def _reinforcements(battle: BattleState, bearing: Bearing) -> list[Remedy]:
    """More of the slightest kind of foe that the party has met, with numbers of their own."""
    met = [group.foe for i, w in enumerate(battle.waves) if i not in battle.waiting for group in w.groups]
    names = {fighter.card_name for fighter in battle.fighters if not fighter.hero}
    met = [foe for foe in met if foe.name in names]
    if not met or len(battle.fighters) + sum(wave.size for wave in battle.waves) > MAX_FOES:
        return []
    party, heading = bearing.position.party, bearing.heading
    model = min(
        reversed(met), key=lambda foe: (bool(foe.abilities), foe.ratings.attack <= party.ratings.defense)
    )
    size = len(party.swings)
    wanted = max(0.1 * bearing.length, bearing.allowed - heading.exchanges)
    count = max(1, min(MOST_ARRIVING, round(wanted * size / 40)))
    a_round = party.efficiency_without_skills * damage_a_round(party.swings, model.ratings.defense)
    health = (
        wanted / (size * party.exchanges_a_turn + count + len(bearing.position.foes) / 2) * a_round / count
    )
    extra_dice = round(10.5 * (model.ratings.actions - 1))

    def arriving(blow: float, bulk: float) -> Nudge:
        attack = min(MAX_RATING, max(0, round(party.ratings.defense + blow) - extra_dice))
        foe = _plain_copy(model, attack, min(MAX_HEALTH, max(5, round(health * bulk))))
        return Nudge(NudgeKind.REINFORCEMENTS, arriving=Group(foe, count))

    options = []
    for bulk in (0.6, 1.0) if bearing.credit else (0.35, 0.65):
        gentle, fierce = (
            bearing.corrected(_after(battle, bearing.position, arriving(blow, bulk)))
            for blow in (0, _heaviest_blow(bearing))
        )
        options += [
            (bearing.straying(gentle.exchanges, gentle.margin + s * (fierce.margin - gentle.margin)), s, bulk)
            for s in (0, 0.1, *SIZES)
        ]
    straying, share, bulk = min(options)
    return [(straying, arriving(share * _heaviest_blow(bearing), bulk))]


def _plain_copy(model: Entrant, attack: int, health: int) -> Entrant:
    return replace(model, ratings=replace(model.ratings, attack=attack), health=health, abilities=())


def _best_size(battle: BattleState, bearing: Bearing, full: Nudge) -> Remedy:
    now, then = bearing.heading, bearing.corrected(_after(battle, bearing.position, full))
    shorter, safer = then.exchanges - now.exchanges, then.margin - now.margin
    straying, size = min(
        (bearing.straying(now.exchanges + s * shorter, now.margin + s * safer), s) for s in SIZES
    )
    attack, defense, health = (_part(number, size) for number in (full.attack, full.defense, full.health))
    return straying, replace(full, attack=attack, defense=defense, health=health)


def _part(number: int, size: float) -> int:
    return round(number * size) or (number > 0) - (number < 0)


def _weighed(battle: BattleState, bearing: Bearing, nudge: Nudge) -> Remedy:
    then = bearing.corrected(_after(battle, bearing.position, nudge))
    return bearing.straying(then.exchanges, then.margin), nudge


def _after(battle: BattleState, position: Position, nudge: Nudge) -> Position:
    party, foes = position.party, dict(position.foes)
    for fighter in [battle.fighters[index] for index in nudge.fighters]:
        old = fighter.ratings
        if fighter.hero:
            party = replace(
                party, health=party.health + min(nudge.health, fighter.full_health - fighter.health)
            )
            party.lives += not fighter.health
        elif nudge.kind is NudgeKind.FLEES:
            del foes[fighter.id]
        else:
            ratings = replace(old, attack=old.attack + nudge.attack, defense=old.defense + nudge.defense)
            health, wait = fighter.health + nudge.health, foes[fighter.id].wait
            foes[fighter.id] = threat_of(party, ratings, health, fighter.actives, fighter.uses, wait)
    if nudge.kind is NudgeKind.HELPED_UP:
        # The foes' efforts were counted for those who were standing, so the helpers speed them up.
        party.efficiency *= 1 + len(nudge.fighters) / len(party.swings)
        party.exchanges_a_turn *= 1 + len(nudge.fighters) / len(party.swings)
    if nudge.arriving:
        threat = newcomer(party, nudge.arriving.foe)
        # The party's uses are already spoken for.
        threat.effort *= party.efficiency / party.efficiency_without_skills
        foes.update({-1 - number: threat for number in range(nudge.arriving.count)})
    return Position(party, foes, position.waves)


def _worst(bearing: Bearing, foes: list[Fighter]) -> Fighter:
    threats = bearing.position.foes
    return max(foes, key=lambda foe: threats[foe.id].effort * threats[foe.id].harm)


def _kin(foes: list[Fighter], one: Fighter) -> list[Fighter]:
    """A foe and any others like it that are about as fresh, so that a nudge can reach a crowd."""
    return [f for f in foes if f.card_name == one.card_name and 3 * f.health >= 2 * one.health]


def _heaviest_blow(bearing: Bearing) -> float:
    party = bearing.position.party
    return HEAVIEST_BLOW * party.full_health / party.heroes


def _ids(fighters: list[Fighter]) -> tuple[int, ...]:
    return tuple(sorted(fighter.id for fighter in fighters))
