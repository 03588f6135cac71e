"""Links as people paste them. The server never visits one."""

import re
from urllib.parse import urlsplit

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
_STARTS_A_LINK = re.compile(r"(?<!\S)[<(]?(?:https?://|www\.)", re.IGNORECASE)
_FILE_NAME = re.compile(r"/.*\.[a-z][a-z0-9]{1,4}", re.IGNORECASE)


def clean_link(pasted: str) -> str:
    """The http or https address in `pasted`, or a ValidationError that says why there is none."""
    if len(pasted) > limits.LINK_LENGTH:
        raise _too_long()
    text = _address_in(without_invisibles(pasted).strip())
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
    """Drop what came along with the address: brackets, quotes, or the title that a phone puts first."""
    if markdown := _MARKDOWN_LINK.fullmatch(text):
        return markdown[1]
    starts = [found.start() for found in _STARTS_A_LINK.finditer(text)]
    if len(starts) > 1 and not _WEB_SCHEME.fullmatch(text[: starts[1]]):
        raise ValidationError("That is more than one link. Share them one at a time.")
    if len(starts) == 1 and not _WEB_SCHEME.match(text):
        text = text[starts[0] :]
    while len(text) > 1 and text[0] + text[-1] in _WRAPPERS:
        text = text[1:-1].strip()
    return text


def _without_spaces(address: str) -> str:
    address = re.sub(r" ?([./]) ?", r"\1", " ".join(address.split()))
    host, slash, path = address.partition("/")
    if " " in host or (" " in path and not _FILE_NAME.fullmatch(slash + path)):
        raise ValidationError(
            "That has words or spaces in it. Paste the address alone, like example.org/page."
        )
    return address.replace(" ", "%20")


def _not_a_link() -> ValidationError:
    return ValidationError("That does not look like a web address. It should be like example.org/page.")


def _too_long() -> ValidationError:
    return ValidationError(f"That link is longer than {limits.LINK_LENGTH:,} characters.")
