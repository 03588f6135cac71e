"""The latest fight or Challenge, laid out with each die beside its card."""

from dataclasses import dataclass, replace

from goblin_wars.rules.cards import ZAP_VALUE
from goblin_wars.rules.fights import kills_on, spared_kills
from goblin_wars.rules.state import Attack, Challenge, Duellist, Fight, Phase, Side
from goblin_wars.rules.view import View
from goblin_wars.screen.card_faces import face_of
from goblin_wars.screen.words import ATTACK_NAMES, count, names_for
from tabletop.card_faces import Face
from tabletop.games import Scene

HOW_IT_KILLS = {
    Attack.COMBAT: "A card's value or lower is a Kill",
    Attack.MISSILE: "A missile value or lower is a Kill",
    Attack.ZAP: f"Zap is a missile that Kills on 1 to {ZAP_VALUE}",
}


@dataclass(frozen=True)
class Fighter:
    face: Face
    roll: int | None = None
    kill: bool = False
    lost: bool = False


@dataclass(frozen=True)
class Band:
    name: str
    fighters: list[Fighter]
    score: str
    notes: list[str]


@dataclass(frozen=True)
class Battlefield:
    title: str
    bands: list[Band]
    is_duel: bool
    rule: str = "The higher score wins"

    @property
    def widest(self) -> int:
        return max(len(band.fighters) for band in self.bands)


def battlefield_of(scene: Scene) -> Battlefield | None:
    view: View = scene.view
    names = names_for(view, scene.names, "You")
    if isinstance(fight := view.clash, Fight):
        bands = [_war_band(view, fight, side, names[side.seat]) for side in fight.sides]
        return Battlefield(ATTACK_NAMES[fight.attack], bands, is_duel=False, rule=HOW_IT_KILLS[fight.attack])
    if isinstance(duel := view.clash, Challenge):
        bands = [_duellist(view, duel, side, names[side.seat]) for side in duel.sides]
        return Battlefield("Challenge", bands, is_duel=True)
    return None


def _fighting_face(view: View, number: int, attack: Attack) -> Face:
    """The corner shows the value that this card's die is read against."""
    card, face = view.cards[number], face_of(view.cards[number])
    if attack is Attack.COMBAT:
        return face
    value = kills_on(card, attack)
    return replace(face, value=str(value), value_spoken=f"missile {value}")


def _war_band(view: View, fight: Fight, side: Side, name: str) -> Band:
    lost = [card for card in side.lost if card != side.regenerated]
    lost += [view.players[side.seat].leader] * side.leader_killed
    fighters = [
        Fighter(_fighting_face(view, s.card, fight.attack), s.roll, s.kill, s.card in lost)
        for s in side.shots
    ]
    fought = [shot.card for shot in side.shots]
    fighters += [Fighter(face_of(view.cards[card]), lost=True) for card in lost if card not in fought]
    notes = [f"spent {count(side.spent, 'token')}"] * bool(side.spent)
    notes += [f"won {count(side.prize, 'token')}"] * bool(side.prize)
    # Someone who resigned in the middle of the fight was not spared.
    if (spared := spared_kills(fight, side)) and not view.players[side.seat].out:
        told = (
            "the Warrior’s shield stopped {kills}" if spared.shielded else "nobody was left to take {kills}"
        )
        notes.append(told.format(kills=count(spared.kills, "Kill")))
    if side.regenerated is not None:
        notes.append(f"brought back {view.cards[side.regenerated].name}")
    score = count(side.kills, "Kill") if side.shots else "no shooters"
    return Band(name, fighters, score, notes + ["out of the game"] * side.leader_killed)


def _duellist(view: View, duel: Challenge, side: Duellist, name: str) -> Band:
    fell = duel.loser is side and side.sacrificed is None and view.players[side.seat].out
    won = duel.loser is not None and duel.loser is not side
    fighters = [Fighter(face_of(view.leader(side.seat)), side.roll, kill=won, lost=fell)]
    if side.sacrificed is not None:
        fighters.append(Fighter(face_of(view.cards[side.sacrificed]), lost=True))
    if side.roll is not None:
        score = f"{side.roll} + {side.stake} staked = {side.score}"
    elif side is duel.attacker:
        score = "challenged"
    elif view.phase is Phase.STAKE:
        score = "accepted" if side.stake is None else f"staked {side.stake}"
    else:
        score = "refused" if duel.refused else "must answer"
    notes = [f"won {count(side.prize, 'token')}"] * bool(side.prize)
    return Band(name, fighters, score, notes + ["out of the game"] * fell)
