"""Topics and encounters apart from any workshop, as the starter campaign and campaign files hold them."""

import msgspec

from battles.forecast.fitting import Difficulty
from battles.rules.state import NudgeKind
from battles.rules.tactics import DEFAULT_TACTIC, Tactic
from battles.twists import Twist
from crystals.activity_changes import ActivityChange
from discussions.outline import QuestionOutline
from workshops.backdrops import Backdrop
from workshops.session_parts import Parts


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a stored campaign. The names of its fields are the file format."""


class FoeOutline(Part, frozen=True):
    """Some foes of one kind, by its key. A number that is left out is the one on the foe's card."""

    foe: str
    count: int = 1
    attack: int | None = None
    defense: int | None = None
    magic: int | None = None
    speed: int | None = None
    health: int | None = None


class WaveOutline(Part, frozen=True):
    foes: tuple[FoeOutline, ...]
    # 1 for the first wave. None waits to be called.
    round: int | None = None
    story: str = ""


class EncounterOutline(Part, frozen=True):
    name: str
    waves: tuple[WaveOutline, ...]
    tactic: Tactic = DEFAULT_TACTIC
    difficulty: Difficulty = Difficulty.STANDARD
    fitted: bool = True
    allows_help: bool = False
    nudge_lines: dict[NudgeKind, str] = {}
    twists: tuple[Twist, ...] = ()


class TopicOutline(Part, frozen=True):
    title: str
    summary: str = ""
    story_opening: str = ""
    story_middle: str = ""
    story_win: str = ""
    story_loss: str = ""
    story_time: str = ""
    notes: str = ""
    # Talking questions, one a line, as format 1 has them. They follow those in `discussion`.
    questions: str = ""
    reading: str = ""
    videos: str = ""
    further_reading: str = ""
    video_prompt: str = ""
    reading_prompt: str = ""
    blog_prompt: str = ""
    challenge: str = ""
    encounters: tuple[EncounterOutline, ...] = ()
    backdrop: Backdrop = Backdrop.GREENWOOD
    story_pictures: bool = False
    discussion: tuple[QuestionOutline, ...] = ()
    outcomes: str = ""
    # The name of a picture: in a file's archive, or else among the site's uploads.
    backdrop_upload: str | None = None
    # How the homework differs from the original six activities, and the session's minutes from the usual.
    activities: tuple[ActivityChange, ...] = ()
    parts: Parts = Parts()


TOPIC_TEXTS = tuple(field.name for field in msgspec.structs.fields(TopicOutline) if field.type is str)
ADJUSTABLE = ("attack", "defense", "magic", "speed", "health")
# The fields of an encounter that say how it plays. Each is a column of the same name.
PLAY_FIELDS = tuple(name for name in EncounterOutline.__struct_fields__ if name not in ("name", "waves"))
