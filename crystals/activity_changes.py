"""How a topic changes an activity, as it is stored. Campaign outlines hold these, so it needs no models."""

from typing import Annotated

import msgspec

from crystals import limits
from crystals.activities import ADDED, Activity
from crystals.amounts import Amounts
from workshops.limits import TEXT_LENGTH

_Count = Annotated[int, msgspec.Meta(ge=0, le=limits.REWARD_PER_KIND)]


class Reward(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    attack: _Count = 0
    defense: _Count = 0
    magic: _Count = 0
    speed: _Count = 0

    def __post_init__(self) -> None:
        if not self.amounts:
            raise ValueError("An activity must pay at least one crystal")

    @property
    def amounts(self) -> Amounts:
        return Amounts(self.attack, self.defense, self.magic, self.speed)


class ActivityChange(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What is left out is as in the original. The names are stored, and are in campaign files."""

    activity: str
    on: bool | None = None
    name: Annotated[str, msgspec.Meta(max_length=limits.ACTIVITY_NAME_LENGTH)] = ""
    reward: Reward | None = None
    # Only for an added activity. The original ones have their prompts among the topic's texts.
    prompt: Annotated[str, msgspec.Meta(max_length=TEXT_LENGTH)] = ""

    def __post_init__(self) -> None:
        if self.activity not in (keys := (*Activity.values, *ADDED)):
            raise ValueError(f"An activity must be one of {', '.join(keys)}")
        if self.activity in ADDED and not self.name.strip():
            raise ValueError("An added activity needs a name")
