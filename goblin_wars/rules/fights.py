"""Combat, Missile Combat and Zap: the dice, then each side's losses, then what follows."""

from collections.abc import Sequence

from goblin_wars.rules.cards import ZAP_VALUE, Card, Kind
from goblin_wars.rules.events import Attacked, Event, Lost, Regenerated, Rolled, Spared
from goblin_wars.rules.state import DIE, Attack, Fight, Phase, Shot, Side, State
from goblin_wars.rules.turns import eliminate, end_turn, pay_prize
from tabletop.dice import Dice
from tabletop.engine import Choice, Move


def kills_on(card: Card, attack: Attack) -> int:
    """The highest roll that is a Kill for this card in this kind of fight."""
    if attack is Attack.COMBAT:
        return DIE if card.kind is Kind.CRAZY else card.value
    return ZAP_VALUE if card.kind is Kind.WARLOCK else card.missile or 0


def attack_choices(state: State) -> list[Choice]:
    player = state.players[state.turn]
    everyone, shooters = (player.leader, *player.hand), _shooters(state, state.turn)
    found = []
    for seat in state.targets():
        found.append(Choice("combat", (seat,), everyone, 1, len(everyone)))
        if shooters:
            found.append(Choice("missile", (seat,), shooters, 1, len(shooters)))
        if state.leader_kind(state.turn) is Kind.WARLOCK:
            found.append(Choice("zap", (seat,)))
    return found


def attack(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    kind, target = Attack(move.kind), move.args[0]
    committed = (state.players[state.turn].leader,) if kind is Attack.ZAP else move.picked
    rival = state.players[target]
    defenders = (rival.leader, *rival.hand) if kind is Attack.COMBAT else _shooters(state, target)
    events.append(Attacked(state.turn, target, kind))
    attacker = _roll(state, state.turn, committed, kind, dice, events)
    defender = _roll(state, target, defenders, kind, dice, events)
    state.clash, state.phase = Fight(kind, attacker, defender), Phase.LOSSES


def _shooters(state: State, seat: int) -> tuple[int, ...]:
    return tuple(card for card in state.players[seat].hand if state.cards[card].missile)


def _roll(
    state: State, seat: int, cards: Sequence[int], kind: Attack, dice: Dice, events: list[Event]
) -> Side:
    leader = state.players[seat].leader
    goblins = tuple(sorted(card for card in cards if card != leader))
    shots = []
    for number in (leader, *goblins) if leader in cards else goblins:
        card = state.cards[number]
        roll = None if card.kind is Kind.CRAZY else dice.roll(DIE, seat, card.name)
        shots.append(Shot(number, roll, roll is None or roll <= kills_on(card, kind)))
    state.take_from_hand(seat, *goblins)
    events.append(Rolled(seat, tuple(shots)))
    return Side(seat, tuple(shots), sum(shot.kill for shot in shots), goblins, leader in cards)


def unsettled_side(state: State) -> Side:
    return state.fight.defender if state.fight.attacker.settled else state.fight.attacker


def _exposed(state: State, side: Side) -> list[int]:
    """The Goblins that this side can lose."""
    if side is state.fight.attacker:
        return list(side.table)
    return sorted([*side.table, *state.players[side.seat].hand])


def _leader_exposed(state: State, side: Side) -> bool:
    fight = state.fight
    if fight.attack is not Attack.COMBAT and state.leader_kind(side.seat) is Kind.WARRIOR:
        return False
    return side.leader_fights or side is fight.defender


def forced_losses(cards: Sequence[Card], exposed: Sequence[int], kills: int) -> list[int]:
    """The Goblins that go without their owner's choosing."""
    if kills >= len(exposed):
        return list(exposed)
    return [card for card in exposed if kills and cards[card].kind is Kind.CRAZY]


def loss_choices(state: State) -> list[Choice]:
    """One choice for each number of tokens that may be spent, the most first."""
    side = unsettled_side(state)
    kills, exposed = state.fight.against(side).kills, _exposed(state, side)
    most_tokens = min(kills, state.players[side.seat].tokens) if side.leader_fights else 0
    if kills - most_tokens > len(exposed):
        # Nothing can save the Leader, so there is nothing to ask.
        most_tokens = 0
    found = []
    for tokens in range(most_tokens, -1, -1):
        forced = forced_losses(state.cards, exposed, kills - tokens)
        count = min(kills - tokens, len(exposed)) - len(forced)
        free = tuple(card for card in exposed if card not in forced) if count else ()
        found.append(Choice("lose", (tokens,), free, count, count))
    return found


def lose(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    side, tokens = unsettled_side(state), move.args[0]
    kills, exposed = state.fight.against(side).kills - tokens, _exposed(state, side)
    side.lost = (*forced_losses(state.cards, exposed, kills), *sorted(move.picked))
    side.leader_killed = kills > len(exposed) and _leader_exposed(state, side)
    side.table = tuple(card for card in side.table if card not in side.lost)
    side.spent, side.settled = tokens, True
    state.take_from_hand(side.seat, *side.lost)
    state.discard(*side.lost)
    state.spend(side.seat, tokens)
    if side.lost or tokens:
        events.append(Lost(side.seat, side.lost, tokens))
    if spared := spared_kills(state.fight, side):
        events.append(spared)
    _conclude_when_settled(state, events)


def spared_kills(fight: Fight, side: Side) -> Spared | None:
    """What became of the Kills that cost a settled side nothing."""
    left = fight.against(side).kills - side.spent - len(side.lost)
    if not side.settled or side.leader_killed or left <= 0:
        return None
    # A defending Leader is always in reach, unless he is the Warrior under fire.
    return Spared(side.seat, left, shielded=side is fight.defender)


def withdraw(state: State, side: Side, events: list[Event]) -> None:
    """Take a player who has resigned out of the fight. The Kills that they rolled still count."""
    state.discard(*side.table)
    side.table, side.settled = (), True
    _conclude_when_settled(state, events)


def _conclude_when_settled(state: State, events: list[Event]) -> None:
    fight = state.fight
    if not (fight.attacker.settled and fight.defender.settled):
        return
    for side in fight.sides:
        state.take_into_hand(side.seat, *side.table)
        side.table = ()
        if side.leader_killed:
            eliminate(state, side.seat, events)
    if fight.attack is Attack.COMBAT:
        victor = fight.attacker if fight.attacker.kills > fight.defender.kills else fight.defender
        victor.prize = pay_prize(state, victor.seat, 1, events)
    if regenerating_side(state) and len(state.standing()) > 1:
        state.phase = Phase.REGENERATE
    else:
        end_turn(state, events)


def regenerating_side(state: State) -> Side | None:
    for side in state.fight.sides:
        player = state.players[side.seat]
        used_up = state.options.regenerate_once and player.has_regenerated
        if state.leader_kind(side.seat) is Kind.WARLOCK and side.lost and not player.out and not used_up:
            return side
    return None


def regeneration_choices(state: State) -> list[Choice]:
    side = regenerating_side(state)
    return [*(Choice("regenerate", (card,)) for card in (side.lost if side else ())), Choice("leave")]


def regenerate(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    side, card = regenerating_side(state), move.args[0]
    assert side is not None
    state.discards.remove(card)
    state.take_into_hand(side.seat, card)
    side.regenerated, state.players[side.seat].has_regenerated = card, True
    events.append(Regenerated(side.seat, card))
    end_turn(state, events)


def leave(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    end_turn(state, events)
