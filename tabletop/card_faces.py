"""A playing card as it is drawn, on a table or on paper, by tabletop/_card.html."""

from dataclasses import dataclass

from tabletop.emblems import emblem_url


@dataclass(frozen=True)
class Face:
    name: str
    emblem: str
    # What stands in the corner, and how a screen reader says it: "4" and "power 4".
    value: str = ""
    value_spoken: str = ""
    text: str = ""
    is_leader: bool = False

    @property
    def art_url(self) -> str:
        return emblem_url(self.emblem)
