"""Statements that people agree or disagree with, and the keys under which their answers are tallied."""

import hashlib
import re
from collections.abc import Iterable

# The keys are stored in tallies.
STATEMENTS = {
    "useful": "I can use this topic in my teaching.",
    "materials": "The videos and reading were worth my time.",
    "game": "The game helped me to understand the topic.",
    "discussion": "The discussion gave me something new.",
}
CONFIDENCE_STATEMENTS = (
    "I can explain how games help people to learn.",
    "I could design an activity for my own course that borrows from games.",
    "I could try that activity with my students next term.",
)

_ORIGINAL_KEYS = {text: key for key, text in STATEMENTS.items()}


def statements_in(text: str) -> list[str]:
    """One statement a line, each once."""
    return list(dict.fromkeys(" ".join(line.split()) for line in text.splitlines() if line.strip()))


def keyed(statements: Iterable[str]) -> dict[str, str]:
    """A key comes from the wording, so an answer is never shown under words that nobody was asked."""
    return {
        _ORIGINAL_KEYS.get(text) or f"s{hashlib.sha256(text.encode()).hexdigest()[:12]}": text
        for text in statements
    }


def is_key(name: str) -> bool:
    """Whether `keyed` could have given this, for a statement that may since have been reworded."""
    return name in STATEMENTS or bool(re.fullmatch(r"s[0-9a-f]{12}", name))
