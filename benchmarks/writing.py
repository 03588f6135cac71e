"""What the longest post costs to draw, as prose and as the texts that are hardest on Markdown.

python -m benchmarks.writing
"""

import json
import time

from crystals.limits import TEXT_LENGTH
from workshops.markdown import render_markdown

PROSE = (
    "I tried the card game with my first-year class, and it went better than I'd feared. Two groups "
    "argued about the rules (which was the point), and one asked to play again: a first for me.\n\n"
)
REPEATED = [
    *("![", "[", "[a](", "[a](<", "[]", "![[]()", "*a", "*a ", "_a*", "`a``", "~~a", "<", "<a:", "&#", "\\"),
    *("a\n", "a\n\n", "\n", "- a\n", "- ", "> ", ">\n", "> a\nb\n", "# a\n", "1. a\n", "|a", "|a|\n|-|\n"),
    *("a.", "a.co ", "a@", "a@a.co ", "a-", "www.", "http://", "http://a.co ", "é.", "é-", "a", "足場。"),
]
# The same marks, thinned out with prose until they are only just drawn, cost the most.
SHARES = (1, 0.2, 0.05)


def seconds(text: str) -> float:
    start = time.process_time()
    render_markdown(text)
    return time.process_time() - start


def filled(piece: str, length: int) -> str:
    return (piece * length)[:length]


def main() -> None:
    render_markdown("example.org https://example.org a@example.org")
    prose = min(seconds(filled(PROSE, TEXT_LENGTH)) for _ in range(5))
    costs = {}
    for piece in REPEATED:
        for share in SHARES:
            length = int(share * TEXT_LENGTH)
            text = filled(piece, length) + filled(" see example.org. " + PROSE, TEXT_LENGTH - length)
            costs[f"{piece!r} for {share:.0%}"] = round(seconds(text) / prose, 1)
    worst = dict(sorted(costs.items(), key=lambda cost: -cost[1])[:8])
    times = {"'![' for 100%": costs["'![' for 100%"], **worst}
    print(json.dumps({"prose_seconds": round(prose, 3), "texts": len(costs), "times_prose": times}))


if __name__ == "__main__":
    main()
