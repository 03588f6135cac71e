"""What the room is told of a nudge or a hint."""

from battles.rules.events import Hint, Nudged
from battles.rules.state import NudgeKind

NUDGE_LABELS = {
    NudgeKind.REINFORCEMENTS: "Reinforcements arrive",
    NudgeKind.FLEES: "A foe flees",
    NudgeKind.TIRES: "A foe tires",
    NudgeKind.CRACKS: "A foe’s armour cracks",
    NudgeKind.ENRAGED: "A foe is enraged",
    NudgeKind.BREATH: "The party gets its breath back",
    NudgeKind.HELPED_UP: "A fallen hero is helped up",
}
_LABELS_FOR_SEVERAL = {
    NudgeKind.FLEES: "Foes flee",
    NudgeKind.TIRES: "Foes tire",
    NudgeKind.CRACKS: "The foes’ armour cracks",
    NudgeKind.ENRAGED: "Foes are enraged",
    NudgeKind.HELPED_UP: "The fallen are helped up",
}
# In a line of story this stands for whoever it happens to, who may be one fighter or several.
NAME_BLANK = "{name}"
NUDGE_STORIES = {
    NudgeKind.REINFORCEMENTS: "Word of your success has spread. The noise brings {name} running.",
    NudgeKind.FLEES: "A prior engagement, suddenly remembered, calls {name} away.",
    NudgeKind.TIRES: "It has been a long day, and it is catching up with {name}.",
    NudgeKind.CRACKS: "Something gives with a loud crack. All those blows have told on {name} at last.",
    NudgeKind.ENRAGED: "You are making this look easy, and that is too much for {name} to bear.",
    NudgeKind.BREATH: "There is a lull. Somebody finds a flask of tea, and it goes all the way round.",
    NudgeKind.HELPED_UP: "Nobody is left behind. Willing hands haul {name} upright.",
}
HINTS = {
    Hint.ATTACK: "A turn that is ended early does nothing. Even a blow that fails does 1 damage, so attack.",
    Hint.GANG_UP: "A wounded foe hits as hard as a fresh one. Agree on the weakest, and finish it together.",
    Hint.USE_SKILLS: "You have skills that you are not using, and uses cannot be saved for another day.",
    Hint.HEAL: "Someone is hurt, and one of you can heal. Healing cannot wake the fallen, so do not wait.",
    Hint.MIND_ARMOUR: "Some foes shrug off weapons. Look at the sums, and aim where your blows get through.",
    Hint.COMBINE: "Actions that go into one attack roll all their dice against the defender’s one.",
    Hint.PLAN_AHEAD: "Choose your move while you wait, so that it is ready when your turn comes.",
    Hint.HOLD_ON: "You are playing well, but these foes are tough. Stay together, and mind the wounded.",
}


def nudge_label(event: Nudged) -> str:
    several = _LABELS_FOR_SEVERAL.get(event.nudge) if len(event.fighters) > 1 else None
    return several or NUDGE_LABELS[event.nudge]
