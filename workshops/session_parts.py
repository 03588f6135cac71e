"""How a session's minutes are shared out."""

from typing import Annotated

import msgspec

SHORTEST_SESSION, LONGEST_SESSION = 15, 480
SHORTEST_BATTLE = 15

Minutes = Annotated[int, msgspec.Meta(ge=0, le=LONGEST_SESSION)]


class Parts(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Minutes for each part, in order. One with none is left out. The names are stored, and are in files."""

    attendance: Minutes = 5
    story: Minutes = 5
    battle: Minutes = 40
    discussion: Minutes = 35
    wrap_up: Minutes = 5

    def __post_init__(self) -> None:
        if not SHORTEST_SESSION <= self.total <= LONGEST_SESSION:
            raise ValueError(
                f"The parts add up to {self.total} minutes, and a session takes from "
                f"{SHORTEST_SESSION} to {LONGEST_SESSION}"
            )
        if not (self.attendance and self.wrap_up):
            raise ValueError("Attendance and the wrap-up each need at least a minute")
        if 0 < self.battle < SHORTEST_BATTLE:
            raise ValueError(f"A battle needs at least {SHORTEST_BATTLE} minutes, or 0 to leave it out")

    @property
    def total(self) -> int:
        return sum(msgspec.structs.astuple(self))

    def stretched_to(self, total: int) -> "Parts":
        """The short parts shrink but never grow. The battle and the discussion share what is left."""
        scale = min(1, total / self.total)
        attendance, wrap_up = (max(1, round(each * scale)) for each in (self.attendance, self.wrap_up))
        story = round(self.story * scale)
        left = max(0, total - attendance - story - wrap_up)
        battle = self.battle and max(
            SHORTEST_BATTLE, 5 * round(left * self.battle / (self.battle + self.discussion) / 5)
        )
        if self.battle and not self.discussion:
            battle = left
        if not SHORTEST_BATTLE <= battle <= left:
            battle = left if battle > left >= SHORTEST_BATTLE else 0
        return Parts(attendance, story, battle, left - battle, wrap_up)
