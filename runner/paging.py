"""Markdown cut into pages that fit a projector, at paragraphs where it can be and at sentences otherwise."""

import re
import unicodedata
from functools import lru_cache
from html.parser import HTMLParser
from itertools import groupby

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from workshops.markdown import render_markdown

# What slides.css has room for, in the widest of the fonts that it may get.
LINE_WIDTH = 48
PAGE_LINES = 10
PARAGRAPH_GAP = 0.5

_BLOCKS = {"p", "li", "tr", "pre", "br", "h3", "h4", "h5", "h6"}
_SENTENCE_END = re.compile(r"[.!?…][”’\"')]*\s|[。！？]")

# Each letter carries its emphasis, so that a cut inside an emphasised passage leaves both halves right.
Paragraph = list[tuple[str, tuple[str, ...]]]


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Paragraph] = [[]]
        self.emphasis: tuple[str, ...] = ()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("em", "strong"):
            self.emphasis += (tag,)
        elif tag in _BLOCKS:
            self.found.append([])

    def handle_endtag(self, tag: str) -> None:
        if tag in ("em", "strong"):
            self.emphasis = self.emphasis[:-1]

    def handle_data(self, data: str) -> None:
        self.found[-1] += [(letter, self.emphasis) for letter in re.sub(r"\s+", " ", data)]


def _text(paragraph: Paragraph) -> str:
    return "".join(letter for letter, _ in paragraph)


def _width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MW":
        return 2
    return 1.4 if letter.isupper() or letter in "mw" else 0.95


def _line_ends(text: str) -> list[int]:
    """Where each line would end when the text is wrapped."""
    ends: list[int] = []
    start, filled = 0, 0.0
    for place, letter in enumerate(text):
        filled += _width(letter)
        if filled > LINE_WIDTH and letter != " ":
            start = text.rfind(" ", start, place) + 1 or place
            ends.append(start)
            filled = sum(map(_width, text[start : place + 1]))
    return [*ends, len(text)]


def _pieces(paragraph: Paragraph) -> list[Paragraph]:
    pieces = []
    text = _text(paragraph)
    # No page holds this many letters, so there is no need to wrap the rest yet.
    while len(ends := _line_ends(text[: 2 * LINE_WIDTH * PAGE_LINES])) > PAGE_LINES:
        room = ends[PAGE_LINES - 1]
        cut = max((end.end() for end in _SENTENCE_END.finditer(text, 0, room)), default=room)
        pieces.append(paragraph[:cut])
        paragraph, text = paragraph[cut:], text[cut:]
    return [*pieces, paragraph]


def _html(paragraph: Paragraph) -> str:
    runs = []
    for emphasis, letters in groupby(paragraph, key=lambda letter: letter[1]):
        run: str = escape(_text(list(letters)))
        for tag in emphasis:
            run = f"<{tag}>{run}</{tag}>"
        runs.append(run)
    return f'<p dir="auto">{"".join(runs).strip()}</p>'


@lru_cache(maxsize=256)
def pages_of(markdown: str) -> tuple[SafeString, ...]:
    parser = _Paragraphs()
    parser.feed(render_markdown(markdown))
    parser.close()
    pages: list[str] = []
    room = 0.0
    for paragraph in parser.found:
        for piece in _pieces(paragraph):
            if not (text := _text(piece).strip()):
                continue
            lines = len(_line_ends(text))
            if lines > room:
                pages.append("")
                room = PAGE_LINES
            pages[-1] += _html(piece)
            room -= lines + PARAGRAPH_GAP
    return tuple(mark_safe(page) for page in pages)
