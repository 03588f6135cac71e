"""The lines at the top of a pasted mail, of which only some name people."""

import re

from workshops.rosters.roster import Roster, quoted

_PEOPLE = r"to|cc|bcc|from|(?:required|optional)(?: attendees)?|an|von|à|de|para|aan|van"
_OTHERS = (
    "sent|date|subject|importance|attachments?|when|where|reply-to|message-id|mime-version|content-type"
    "|gesendet|datum|betreff|envoyé|objet|enviado(?: el)?|fecha|asunto|verzonden|onderwerp"
)
_PEOPLE_LINE = re.compile(rf"[ \t>*]*(?:{_PEOPLE}) ?:\**", re.I)
_OTHER_LINE = re.compile(
    rf"[ \t>*]*(?:{_OTHERS}) ?:|-+ ?(?:original|forwarded) message|begin forwarded", re.I
)
_MOST_NOTES = 100


def is_mail(text: str) -> bool:
    first, *rest = text.strip().split("\n")
    return any(map(_PEOPLE_LINE.match, [first, *(line for line in rest if "@" in line)]))


def without_headers(text: str, roster: Roster) -> str:
    """The text with only its people, each on the line where they were."""
    lines = text.split("\n")
    last_header = None
    for place, line in enumerate(lines):
        if not line:
            continue
        if label := _PEOPLE_LINE.match(line):
            lines[place] = line[label.end() :].strip()
        elif _OTHER_LINE.match(line) and len(roster.notes) < _MOST_NOTES:
            roster.note(place + 1, f"{quoted(line.strip())} is a mail’s header, and is skipped.")
            lines[place], last_header = "", place
    if last_header is not None:
        end = max(place for place, line in enumerate(lines) if place == last_header or "@" in line)
        body = [place for place in range(end + 1, len(lines)) if lines[place].strip()]
        # An empty line parts a mail's headers from its text.
        if body and body[0] > end + 1 and all(line.strip() for line in lines[last_header + 1 : end]):
            roster.note(body[0] + 1, "the mail’s text, from here on, has no address and is skipped.")
            del lines[end + 1 :]
    return "\n".join(lines)
