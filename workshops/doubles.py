"""Pairs of places that are probably one person's. They are only pointed out: a facilitator decides."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from workshops.models import DifferentPeople, Membership, Workshop

TITLES = {"dr", "prof", "professor", "mr", "mrs", "ms", "mx"}
# Each is compared with everyone else, so only the latest are.
MOST_WALK_INS = 30


class Sign(Enum):
    ADDRESS = "The same address"
    NAME = "The same name"
    SECOND_ADDRESS = "Much the same address"
    WALK_IN = "A walk-in with a similar name"


class Double(NamedTuple):
    first: Membership
    second: Membership
    sign: Sign


def likely_doubles(workshop: Workshop) -> list[Double]:
    """The surest first."""
    everyone = workshop.memberships.select_related("user", "invitation").order_by("id")
    places = sorted({*everyone.active(), *everyone.cut_off()}, key=lambda place: place.pk)
    settled = set(DifferentPeople.objects.filter(first__workshop=workshop).values_list("first", "second"))
    found = []
    for one, another, sign in (*_sharing_a_sign(places), *_like_a_walk_in(places)):
        first, second = sorted((one, another), key=lambda place: place.pk)
        both_in_charge = all(place.user_id and place.is_facilitator for place in (first, second))
        if (first.pk, second.pk) not in settled and not both_in_charge:
            settled.add((first.pk, second.pk))
            found.append(Double(first, second, sign))
    return sorted(found, key=lambda double: list(Sign).index(double.sign))


def tell_apart(one: Membership, another: Membership) -> None:
    first, second = sorted((one, another), key=lambda place: place.pk)
    DifferentPeople.objects.get_or_create(first=first, second=second)


def is_same_name(one: str, another: str) -> bool:
    return sorted(_words(one)) == sorted(_words(another)) != []


def _sharing_a_sign(places: list[Membership]) -> Iterator[Double]:
    groups: dict[Sign, dict[str, list[Membership]]] = {sign: defaultdict(list) for sign in Sign}
    for place in places:
        for address in {place.address, place.invited_address} - {""}:
            groups[Sign.ADDRESS][address].append(place)
        if words := _words(place.name):
            groups[Sign.NAME][" ".join(sorted(words))].append(place)
        # ada.okafor@ is one person's at any host. Plain ada@ or info@ is anybody's.
        if len(mailbox := _words(place.address.partition("@")[0].partition("+")[0])) > 1:
            groups[Sign.SECOND_ADDRESS][" ".join(mailbox)].append(place)
    for sign, alike in groups.items():
        for group in alike.values():
            yield from (Double(*pair, sign) for pair in pairwise(group))


def _like_a_walk_in(places: list[Membership]) -> Iterator[Double]:
    """A walk-in's name was typed in a hurry: a first name alone, an initial, a slip of the finger."""
    listed = {" ".join(_words(place.name)): place for place in places if place.address}
    for walk_in in [place for place in places if not place.address][-MOST_WALK_INS:]:
        words = _words(walk_in.name)
        short_for = [name for name in listed if _is_short_for(words, name.split())]
        for name in short_for[:3] or get_close_matches(" ".join(words), listed, n=1, cutoff=0.85):
            yield Double(listed[name], walk_in, Sign.WALK_IN)


def _is_short_for(one: list[str], another: list[str]) -> bool:
    """Ada, Ada O and A Okafor are all short for Ada Nkem Okafor."""
    if not set(one) & set(another):
        return False
    if len(one) == 1 or len(another) == 1:
        return one[0] == another[0]
    ends = ((one[0], another[0]), (one[-1], another[-1]))
    return all(ours.startswith(theirs) or theirs.startswith(ours) for ours, theirs in ends)


def _words(name: str) -> list[str]:
    letters = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return [word for word in re.findall(r"[^\W_]+", "".join(letters).casefold()) if word not in TITLES]
