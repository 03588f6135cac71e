"""Lay things out on A4 or Letter."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.card_faces import Face

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class Paper:
    name: str
    width: str
    height: str


PAPERS = {"a4": Paper("A4", "210mm", "297mm"), "letter": Paper("Letter", "8.5in", "11in")}
PAPER_COOKIE = "paper"


@dataclass(frozen=True)
class Sheet:
    """Four places on each side of one piece of paper, left to right and then down."""

    fronts: list[Face | None]

    @property
    def backs(self) -> list[Face | None]:
        """Turning the paper over on its long edge swaps left and right."""
        return [self.fronts[place] for place in (1, 0, 3, 2)]


def sheets_of(faces: Sequence[Face]) -> list[Sheet]:
    padded = [*faces, None, None, None]
    return [Sheet(padded[start : start + 4]) for start in range(0, len(faces), 4)]


@dataclass(frozen=True)
class Option:
    id: int
    label: str
    picked: bool


def pick(request: HttpRequest, things: dict[int, tuple[str, Thing]]) -> tuple[list[Thing], list[Option]]:
    """Of labelled things by id, those named by `?only=` (or else all), and the tick boxes to say so."""
    only = set(request.GET.getlist("only"))
    options = [Option(pk, label, str(pk) in only) for pk, (label, _) in things.items()]
    return [things[option.id][1] for option in options if option.picked or not only], options


def render_on_paper(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """On the paper that `?paper=` asks for, or else the one that this browser last used."""
    asked = request.GET.get("paper", "")
    size = next(size for size in (asked, request.COOKIES.get(PAPER_COOKIE, ""), "a4") if size in PAPERS)
    kept = [(name, value) for name, value in request.GET.items() if name not in ("paper", "only")]
    response = render(request, template, {**context, "paper": PAPERS[size], "papers": PAPERS, "kept": kept})
    if asked == size:
        response.set_cookie(PAPER_COOKIE, size, max_age=365 * 24 * 3600, httponly=True, samesite="Lax")
    return response


def render_cards(request: HttpRequest, title: str, faces: dict[int, Face], if_none: str) -> HttpResponse:
    labelled = {pk: (face.player or face.name, face) for pk, face in faces.items()}
    picked, options = pick(request, labelled)
    context = {"title": title, "sheets": sheets_of(picked), "options": options, "if_none": if_none}
    return render_on_paper(request, "characters/print/cards.html", context)
