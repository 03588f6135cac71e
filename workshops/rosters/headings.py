"""What a column's heading says that it holds."""

import re
import unicodedata
from enum import Enum, auto


class Holds(Enum):
    ADDRESS = auto()
    OTHER_ADDRESS = auto()
    NAME = auto()
    PERSON = auto()
    FIRST_NAME = auto()
    MIDDLE_NAME = auto()
    LAST_NAME = auto()


_HEADINGS = {
    Holds.ADDRESS: "email mail emailaddress mailaddress emailadresse emailadres emailid courriel "
    "adresseemail correo correoelectronico epost",
    Holds.NAME: "name names fullname displayname nomcomplet nombrecompleto nomecompleto naam nome namn navn",
    Holds.PERSON: "participant student attendee person member teacher instructor who",
    Holds.FIRST_NAME: "first firstname firstnames fname given givenname givennames forename forenames "
    "vorname prenom nombre voornaam",
    Holds.MIDDLE_NAME: "middle middlename middlenames tussenvoegsel",
    Holds.LAST_NAME: "last lastname lname surname family familyname nachname familienname nom nomdefamille "
    "apellido apellidos achternaam cognome sobrenome",
}
_MEANINGS = {heading: holds for holds, headings in _HEADINGS.items() for heading in headings.split()}
# Words that leave a heading's meaning alone, as in "What is your name?" and "Staff email".
_FILLER = re.compile(
    "what|is|your|please|enter|s|participant|student|attendee|member|staff|employee|faculty|teacher|contact"
    "|primary|work|university|campus|institutional"
)


def plain_words(text: str) -> list[str]:
    """Lower-case words without their accents."""
    letters = unicodedata.normalize("NFKD", text[:200].casefold())
    return re.findall(r"[^\W_]+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def meaning_of(heading: str) -> Holds | None:
    if "@" in heading or len(heading) > 80:
        return None
    words = plain_words(re.sub(r"\(.*?\)|\[.*?\]", "", heading))
    for kept in (words, [word for word in words if not _FILLER.fullmatch(word)]):
        if holds := _MEANINGS.get("".join(kept)):
            return holds
    if {"email", "mail"} & set(words) and not re.search(r"\w\.\w", heading):
        return Holds.OTHER_ADDRESS
    return None
