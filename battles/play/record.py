"""What every change to a running battle goes through: its lock, its step, and telling the screens."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from battles import rules
from battles.models import Battle, BattleHero
from battles.play import feeds
from battles.play.log import Action, story_of
from characters.models import Character
from tabletop import steps
from tabletop.models.log import Step

Seen = int | str | None
_CHANGING = [
    *("typed_dice", "foes_play_themselves", "tactic", "pending", "story", "revision"),
    *("last_step", "result", "exchanges", "last_move_at", "closed_at"),
]


def reload(battle: Battle) -> None:
    battle.refresh_from_db(fields=_CHANGING)


@contextmanager
def changing(battle: Battle, seen: Seen) -> Iterator[Step]:
    """Hold the battle, and save and publish it afterwards. Raises StaleStep if it has moved on or closed."""
    with steps.locked(battle.game_id, seen) as step:
        reload(battle)
        if battle.closed_at:
            raise steps.StaleStep
        battle.revision += 1
        yield step
        battle.save(update_fields=_CHANGING)
        feeds.publish(battle)


def add_step(
    battle: Battle,
    step: Step,
    action: Action,
    state: rules.Battle,
    events: Sequence[rules.Event],
    rolls: Sequence[int] = (),
) -> Step:
    added = steps.append(rules.ENGINE, step, action, state, events, rolls)
    follow(battle, added, state)
    battle.story = story_of(events) or battle.story
    return added


def follow(battle: Battle, step: Step, state: rules.Battle) -> None:
    battle.last_step, battle.last_move_at = step.number, step.created_at
    battle.result, battle.exchanges = state.result or "", state.exchanges


def enlist(battle: Battle, state: rules.Battle) -> None:
    """Bring the battle's list of heroes into line with its state."""
    wanted = {fighter.ref: fighter.withdrawn for fighter in state.fighters if fighter.hero and fighter.ref}
    known = dict(battle.heroes.values_list("membership", "withdrawn"))
    if wanted == known:
        return
    if gone := known.keys() - wanted.keys():
        battle.heroes.filter(membership__in=gone).delete()
        release(gone)
    BattleHero.objects.bulk_create(
        [BattleHero(battle=battle, membership_id=pk, withdrawn=away) for pk, away in wanted.items()],
        update_conflicts=True,
        unique_fields=["battle", "membership"],
        update_fields=["withdrawn"],
    )
    Character.objects.filter(membership__in=wanted).update(has_fought=True)
    feeds.MUSTER.publish(battle.workshop_id)


def release(membership_ids: set[int]) -> None:
    """Those whose only battle was taken back may change class again."""
    unfought = Character.objects.filter(membership__in=membership_ids, membership__battle_places=None)
    unfought.update(has_fought=False)
