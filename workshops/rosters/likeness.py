"""What a cell looks like, where no heading says what it is."""

import re

from workshops.rosters.headings import is_about_another, plain_words

_TITLE_WORDS = re.compile(
    "list|roster|participants|attendees|people|staff|faculty|sign|signups|registrations?|attendance|report"
    "|summary|export|cohort|spring|summer|autumn|fall|winter|hi|hello|dear|goblin|names|addresses|emails"
)
_PARTICLES = {"van", "von", "der", "den", "de", "del", "la", "da", "di", "dos", "bin", "al", "ter"}
_HONORIFICS = {"dr", "prof", "professor", "mr", "mrs", "ms", "mx"}
# A whole cell, so that Ms Count and Mr Sum are still people.
_LABEL = re.compile(
    r"(points( possible)?|possible points|max(imum)?( points| score)?|(due )?date|(manual )?posting|muted"
    r"|(grand |sub)?totals?( \w+)?|(class |overall |group )?average|mean|median|count|sum|notes?|source"
    r"|end of (list|report|file))[\d\s()]*(:.*)?"
    r"|(exported|generated|printed|downloaded|created|last updated)\b.*|#.*|[-=_*:. ]+"
    r"|\(?\d+ (rows?|records?|people|participants|students|results)\b.*|page \d+.*|\{\"ImportId.*",
    re.I,
)
_TEST_ACCOUNT = re.compile(
    r"(test|demo),? (student|user)|(student|user),? (test|demo)|.*_previewuser.*", re.I
)


def is_label(text: str) -> bool:
    """Whether it starts a row of totals, points or remarks."""
    return bool(_LABEL.fullmatch(text[:200]))


def is_test_account(name: str) -> bool:
    return bool(_TEST_ACCOUNT.fullmatch(name[:200]))


def could_be_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not any(letter.isdigit() or letter in "@_" for letter in cell)


def looks_like_name(text: str) -> bool:
    """Whether it is likelier a person than a title, as "Mei Lin" is and "Autumn sign-ups" is not."""
    words = [word for word in text.split() if word not in _PARTICLES]
    return (
        2 <= len(words) <= 4
        and could_be_name(text)
        and not text.endswith(":")
        and not any(word[0].islower() for word in words)
        and not any(map(_TITLE_WORDS.fullmatch, plain_words(text)))
        and not is_about_another(text)
    )


def is_particle(text: str) -> bool:
    """Whether it holds nothing but the likes of "van der"."""
    return set(plain_words(text)) <= _PARTICLES


def is_one_word(name: str) -> bool:
    """As "Ana", "Dr Ana" and "da Silva" are."""
    words = [word for word in name.casefold().split() if word.rstrip(".") not in _PARTICLES | _HONORIFICS]
    return len(words) < 2


def is_made_of_a_name(address: str) -> bool:
    return bool(re.match(r"[a-z]{2,}[._][a-z]{2,}@", address[:200], re.I))


def _mailbox(address: str) -> str:
    return "".join(plain_words(address.partition("@")[0]))


def echo(cell: str, address: str) -> int:
    """Where a word of the cell first comes in the address, or -1."""
    mailbox = _mailbox(address)
    places = [mailbox.find(word) for word in plain_words(cell) if len(word) > 2 or word == mailbox[:2]]
    return min((place for place in places if place >= 0), default=-1)


def spells(cell: str, address: str) -> bool:
    """Whether the address is made from two words of the cell, as "aokafor" is from "Ada Okafor"."""
    mailbox, words = _mailbox(address), plain_words(cell)[:6]
    return any(
        mailbox.replace(word, "", 1).startswith(other[0])
        for word in words
        for other in words
        if other != word and len(word) > 1 and word in mailbox
    )
