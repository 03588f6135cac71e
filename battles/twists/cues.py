"""The facilitator's notes, each at its moment. The console shows one at a time."""

from dataclasses import dataclass

from battles.twists.twisting import Edge, Twisting
from battles.twists.words import WORDS, start_label


@dataclass(frozen=True)
class Cue:
    index: int
    is_start: bool
    title: str
    note: str
    # Empty for a note that only has to be read.
    button: str
    # To be read out before the button is pressed.
    story: str


def cue_due(twisting: Twisting) -> Cue | None:
    """The newest comes first. A note that nobody read lapses with it, while a word goes on being awaited."""
    spoken = [(index, edge) for index, edge in twisting.edges() if edge.moment.note or edge.moment.word]
    latest = max((edge.passage.came or 0 for _, edge in spoken), default=0)
    due = [
        (index, edge)
        for index, edge in spoken
        if edge.awaits_word or (edge.is_live and edge.passage.came == latest and not edge.passage.note_read)
    ]
    if not due:
        return None
    index, edge = min(due, key=lambda each: (-(each[1].passage.came or 0), each[0]))
    return _cue(twisting, index, edge)


def _cue(twisting: Twisting, index: int, edge: Edge) -> Cue:
    words, moment = WORDS[edge.course.twist.kind], edge.moment
    button = (start_label(edge.course.twist) if edge.is_start else words.end) if edge.awaits_word else ""
    story = twisting.record.story if button and moment.story and edge.story_comes_first else ""
    return Cue(index, edge.is_start, words.name, moment.note, button, story)
