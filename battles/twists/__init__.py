"""An encounter's teaching devices, in plain Python.

kinds.py      What an author writes: a `Twist` of one of a few kinds, between two `Moment`s.
record.py     What a battle stores: its own copy of them, and what has become of each.
twisting.py   Which are in force, and what a step, an undo or the facilitator's word does to them.
cues.py       Which note the console shows now.
scores.py     The counts that the room is shown.
checks.py     What makes one unusable.
words.py      What each kind is called.
"""

from battles.twists.kinds import Moment, Question, Twist, TwistKind, has_second_chances, pause_seconds

__all__ = ["Moment", "Question", "Twist", "TwistKind", "has_second_chances", "pause_seconds"]
