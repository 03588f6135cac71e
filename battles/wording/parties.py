"""What a party is called, its colour, and what it may talk about while it waits for the others."""

from battles.rules import Result

# White text is readable on each. The name is always shown too, so nobody has to tell them apart by eye.
COLOURS = (
    *(("Red", "#b3261e"), ("Blue", "#1d5fb0"), ("Green", "#1f7040"), ("Gold", "#8a6100")),
    *(("Purple", "#7239a8"), ("Teal", "#0b6e75"), ("Orange", "#b04a00"), ("Pink", "#b02a72")),
    *(("Grey", "#555d68"), ("Brown", "#6f4526"), ("Indigo", "#3d3f9e"), ("Olive", "#5c6b12")),
)
# One more than there are colours, so that no pair comes round again in the largest hall.
CREATURES = (
    *("Foxes", "Herons", "Newts", "Lions", "Owls", "Otters", "Stags"),
    *("Moths", "Wolves", "Bears", "Ravens", "Hares", "Badgers"),
)

TALKING_POINTS = {
    Result.WON: (
        "Which choice turned the battle, and did you know it at the time?",
        "What did the game do to show you that you were getting better?",
        "Where in your own teaching could a student get that feeling?",
    ),
    Result.LOST: (
        "When did the battle begin to slip away, and what could you have seen sooner?",
        "What would you try first if you fought it again?",
        "What happens after a failure in your own course? Does anyone get to try again?",
    ),
    Result.TIME: (
        "What were you about to try when time was called?",
        "Did the clock change how you chose, or who did the talking?",
        "Where does time run out on your own students, and what do they lose by it?",
    ),
}


def usual_name(number: int) -> str:
    return f"{COLOURS[(number - 1) % len(COLOURS)][0]} {CREATURES[(number - 1) % len(CREATURES)]}"


def colour_of(number: int) -> str:
    return COLOURS[(number - 1) % len(COLOURS)][1]
