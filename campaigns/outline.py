"""Topics and encounters apart from any workshop, as the starter campaign and campaign files hold them."""

import msgspec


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


class TopicOutline(Part, frozen=True):
    title: str
    summary: str = ""
    story_opening: str = ""
    story_middle: str = ""
    story_win: str = ""
    story_loss: str = ""
    story_time: str = ""
    notes: str = ""
    questions: str = ""
    reading: str = ""
    videos: str = ""
    further_reading: str = ""
    video_prompt: str = ""
    reading_prompt: str = ""
    blog_prompt: str = ""
    challenge: str = ""
    encounters: tuple[EncounterOutline, ...] = ()


TOPIC_TEXTS = tuple(name for name in TopicOutline.__struct_fields__ if name != "encounters")
ADJUSTABLE = ("attack", "defense", "magic", "speed", "health")
