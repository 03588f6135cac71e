"""A handful of crystals."""

from dataclasses import asdict, dataclass

RATINGS = ("attack", "defense", "magic", "speed")
KINDS = (*RATINGS, "unassigned")


@dataclass(frozen=True, slots=True)
class Amounts:
    attack: int = 0
    defense: int = 0
    magic: int = 0
    speed: int = 0
    # Crystals of the player's choice, which raise nothing until they are assigned.
    unassigned: int = 0

    def __add__(self, other: "Amounts") -> "Amounts":
        return Amounts(*(getattr(self, kind) + getattr(other, kind) for kind in KINDS))

    def __bool__(self) -> bool:
        return any(getattr(self, kind) for kind in KINDS)

    def __str__(self) -> str:
        words = [f"{count} {'of choice' if kind == 'unassigned' else kind}" for kind, count in self.held]
        return ", ".join(words) or "no crystals"

    @property
    def levels(self) -> int:
        """How much these add to a level."""
        return self.attack + self.defense + self.magic + self.speed

    @property
    def total(self) -> int:
        return self.levels + self.unassigned

    @property
    def held(self) -> list[tuple[str, int]]:
        """Each kind that there is some of, with its count."""
        return [(kind, count) for kind, count in asdict(self).items() if count > 0]
