"""Links as people paste them. The server never visits one."""

import re
from urllib.parse import quote, urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from accounts.text import without_invisibles
from crystals import limits

_WRAPPERS = ("<>", '""', "''", "“”", "‘’", "«»", "()", "[]")
_MARKDOWN_LINK = re.compile(r"\[[^\]]*\]\((\S+)\)")
# People paste a whole link after typing "https://", so the scheme may come twice.
_WEB_SCHEME = re.compile(r"(?:(https?)\s*(?::\s*+/{0,3}|//)\s*+)+", re.IGNORECASE)
# A colon before digits is a port: example.org:8080.
_OTHER_SCHEME = re.compile(r"([a-z][a-z0-9+-]*):(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_STARTS_A_LINK = re.compile(r"(?<!\S)[<(\[“\"]?(?=https?://|www\.)", re.IGNORECASE)
_DOI = re.compile(r"(?:^|(?<!\S)\(?doi:?\s*|(?<=[.,] ))(10\.\d{4,9}/\S+)", re.IGNORECASE)
_DOCUMENTS = (
    "pdf|docx?|pptx?|xlsx?|od[tps]|rtf|txt|csv|pages|key|numbers|epub|html?|ipynb|tex"
    "|docm|dotx|ppsx?|pptm|potx|xls[mb]|odg|tsv|json|xml|rmd|bib|ris|gdoc|gslides|gsheet|imscc|h5p|sb3"
    "|jpe?g|png|gif|webp|hei[cf]|avif|tiff?|svg|bmp|psd|mp[34]|m4[av]|wav|ogg|flac|webm|avi|mkv|wm[av]"
    "|rar|7z|tar|gz|exe|dmg|apk"
)
# The last few are also domains, which "https://" or "www." in front makes them.
_FILE_NAME = re.compile(
    rf"(?:https?://)?[^/:@]+\.(?:{_DOCUMENTS})|(?!www\.)[^/:@]+\.(?:zip|mov|md|py)", re.IGNORECASE
)
_SPACED_DOCUMENT = re.compile(rf"[^\s/]+/(?:\S*/)?([^\s./]+(?: [^\s.]+)+)\.(?:{_DOCUMENTS})", re.IGNORECASE)
_POINTS_ELSEWHERE = re.compile(
    r"[,;:] | (?:[-–—]|\(?(?:see|also|and|or|plus|then|cf|in|at|is|from)) |/", re.I
)
_OPENERS = {")": "(", "]": "[", ">": "<"}
# An encyclopedia's page keeps the full stop of its title.
_ABBREVIATED_TITLE = re.compile(r"/wiki/\S*(?:_(?:Inc|Ltd|Co|Jr|Sr)|\.[A-Z])\.$")


def clean_link(pasted: str) -> str:
    """The http or https address in `pasted`, or a ValidationError that says why there is none."""
    if len(pasted) > limits.LINK_LENGTH:
        raise _too_long()
    text = _without_closing_marks(_address_in(without_invisibles(pasted).strip()))
    if _FILE_NAME.fullmatch(text):
        raise ValidationError(
            "That is a file name and not a web address. Put the file online, and paste its link."
        )
    if web := _WEB_SCHEME.match(text):
        scheme, rest = web[1].lower(), text[web.end() :]
    elif other := _OTHER_SCHEME.match(text):
        raise ValidationError(f"Only web links (http or https) can be shared. This one starts “{other[0]}”.")
    else:
        scheme, rest = "https", text.removeprefix("//")
    link = f"{scheme}://{_without_spaces(rest)}"
    if len(link) > limits.LINK_LENGTH:
        raise _too_long()
    try:
        if "@" in urlsplit(link).netloc:
            raise ValidationError(
                "That is an email address, or a link with a password in it. Use a web page."
            )
    except ValueError:
        raise _not_a_link() from None
    try:
        URLValidator(["http", "https"])(link)
    except ValidationError:
        raise _not_a_link() from None
    return link


def _address_in(text: str) -> str:
    """Drop what came along with the address: brackets, quotes, a title, or the rest of a citation."""
    if markdown := _MARKDOWN_LINK.fullmatch(text):
        return markdown[1]
    starts = [found.end() for found in _STARTS_A_LINK.finditer(text)]
    if len(starts) > 1 and not _WEB_SCHEME.fullmatch(text[: starts[1]]):
        raise ValidationError("That is more than one link. Share them one at a time.")
    while len(text) > 1 and text[0] + text[-1] in _WRAPPERS and not starts:
        text = text[1:-1].strip()
    if len(starts) == 1:
        text = text if _WEB_SCHEME.match(text) else text[starts[0] :]
        # Punctuation ends an address that is whole, as before "Accessed 3 May".
        whole = re.match(r"(\S+[/.]\S+[.,;)>\]”\"])\s", text)
        return whole[1] if whole and "." in whole[1][:-1].removeprefix("www.") else text
    if not starts and (doi := _DOI.search(text)):
        return "https://doi.org/" + quote(_without_closing_marks(doi[1]), safe="/():;%")
    return text


def _without_spaces(address: str) -> str:
    """A space belongs only in a document's name, or in an address that a keyboard has spaced out."""
    if re.match(r"[\w-]+ \.\w", address):
        address = re.sub(r" ?/ ?| (?=\.)", lambda found: found[0].strip(), address)
    if document := _SPACED_DOCUMENT.fullmatch(address):
        # "My paper.pdf" is one name. "games see notes.pdf" is a page, and then a remark.
        if not document[1][0].isupper() or _POINTS_ELSEWHERE.search(document[1]):
            raise ValidationError(
                "That has words or spaces in it. Paste the address alone. If the spaces are part of a "
                "document’s name, open it and copy the address from your browser’s address bar."
            )
    elif re.search(r"\s", address):
        raise ValidationError(
            "That has words or spaces in it. Paste the address alone, like example.org/page."
        )
    return address.replace(" ", "%20")


def _without_closing_marks(address: str) -> str:
    """Drop the punctuation of the sentence that the address stood in."""
    while address and not _ABBREVIATED_TITLE.search(address):
        opener = _OPENERS.get(address[-1])
        is_unpaired = opener and address.count(opener) < address.count(address[-1])
        if not (is_unpaired or address[-1] in '.,;:"”’»。' or address[-1].isspace()):
            break
        address = address[:-1]
    return address


def _not_a_link() -> ValidationError:
    return ValidationError("That does not look like a web address. It should be like example.org/page.")


def _too_long() -> ValidationError:
    return ValidationError(f"That link is longer than {limits.LINK_LENGTH:,} characters.")
