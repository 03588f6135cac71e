"""Why a plan no longer works."""

from battles.rules.planning import Cause, Obstacle

_REASONS = {
    Cause.FALLEN: "Your plan is off, because {name} has fallen.",
    Cause.LEFT: "Your plan is off, because {name} has left the battle.",
    Cause.HIDDEN: "Your plan is off, because {name} is hidden.",
    Cause.DRAWS: "Your plan is off, because you must aim at {name}.",
    Cause.FROZEN: "Your plan is off, because {name} is already frozen.",
    Cause.HELPED: "Your plan is off, because {name} is already being helped.",
    Cause.NO_USES: "Your plan is off, because you have no skill uses left.",
    Cause.CHANGED: "Your plan is off, because your choices have changed.",
}


def reason(obstacle: Obstacle) -> str:
    return _REASONS[obstacle.cause].format(name=obstacle.fighter.name)
