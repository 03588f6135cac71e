"""What a column's heading says that it holds."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Holds(Enum):
    ADDRESS = auto()
    # An address that may be the person's, such as "Home email" or "Approver email".
    OTHER_ADDRESS = auto()
    NAME = auto()
    # A name that may be the person's, such as "Student" or "Contact name".
    PERSON = auto()
    FIRST_NAME = auto()
    MIDDLE_NAME = auto()
    LAST_NAME = auto()
    SECOND_LAST_NAME = auto()


_HEADINGS = {
    Holds.ADDRESS: "email mail emailaddress mailaddress emailadresse mailadresse emailadres emailid courriel "
    "adresseemail adressemail adressedecourriel correo correoelectronico direcciondecorreo epost epostadress",
    Holds.NAME: "name names fullname displayname firstandlastname firstlastname firstnameandlastname "
    "firstnameandsurname nameandsurname namesurname lastfirst lastnamefirstname firstnamelastname "
    "sortablename nomcomplet nometprenom nomprenom prenomnom prenometnom nombrecompleto nombreyapellidos "
    "nomecompleto nomeecognome vorundnachname vollstandigername naam nome namn navn",
    Holds.PERSON: "participant student attendee person member teacher instructor who employee learner "
    "registrant worker",
    Holds.FIRST_NAME: "first firstname firstnames fname given givenname givennames forename forenames "
    "namefirst namefirstname vorname prenom nombre nombres voornaam fornamn fornavn",
    Holds.MIDDLE_NAME: "middle middlename middlenames namemiddle tussenvoegsel",
    Holds.LAST_NAME: "last lastname lname surname family familyname namelast namelastname nachname "
    "familienname nom nomdefamille apellido apellidos primerapellido apellidopaterno achternaam cognome "
    "sobrenome efternamn etternavn efternavn",
    Holds.SECOND_LAST_NAME: "segundoapellido apellidomaterno secondsurname secondlastname",
}
_MEANINGS = {heading: holds for holds, headings in _HEADINGS.items() for heading in headings.split()}
# Words that leave a heading's meaning alone, as in "What is your name?" and "Staff email".
_FILLER = re.compile(
    r"what|is|your|please|enter|s|the|of|participant|student|attendee|member|staff|employee|learner|user"
    r"|registrant|registration|recipient|worker|primary|legal|preferred|chosen|official|value|required|\d+"
)
# A university's address is its people's, though its name is not theirs.
_ADDRESS_FILLER = {"work", "university", "campus", "institutional", "school", "college"}
# The people on a roster are teachers, but a class list names its teacher too.
_ROLES = {"teacher", "instructor", "faculty", "contact"}
_OWN = {"your", "you", "home", "personal", "office", "business", "login", "sign", "account"}
_OTHER_PEOPLE = re.compile(
    "manager|supervisor|boss|chair|dean|head|hod|director|advis[eo]r|mentor|tutor|assistant|secretary|parent"
    "|guardian|spouse|kin|emergency|host|organi[sz]er|owner|approver|nominator|referee|sponsor|buyer"
    "|purchaser|coordinator|reports|by|vorgesetzte[r]?|responsable"
)
_OTHER_THINGS = re.compile(
    "campus|university|institution|college|school|department|dept|division|unit|organi[sz]ation|company"
    "|employer|course|class|section|groups?|team|program(me)?|event|meeting|session|workshop|topic|subject"
    "|discipline|building|room|location|city|country|title|job|position|rank|role|status|notes?|comments?"
    "|dietary|pronouns|gender|availability|guest|time|date"
)


def plain_words(text: str) -> list[str]:
    """Lower-case words without their accents."""
    letters = unicodedata.normalize("NFKD", text[:200].casefold())
    return re.findall(r"[^\W_]+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def _words(heading: str) -> list[str]:
    """Also those that a database runs together, as in "ManagerEmail" and "Name2"."""
    return plain_words(
        re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[0-9])|(?<=[a-z]{4})(?=email)", " ", heading[:200])
    )


def is_about_another(heading: str) -> bool:
    """Whether it names someone or something other than the row's person, such as a manager or a campus."""
    if any(map(_OTHER_PEOPLE.fullmatch, _words(heading))):
        return True
    words = set(_words(_without_asides(heading)))
    if words & {"email", "mail"}:
        words = set() if words & _OWN else words - _ADDRESS_FILLER
    elif re.search(r"\byour (full |first |last )?name", heading, re.I):
        return False
    return any(map(_OTHER_THINGS.fullmatch, words))


def mentions_half_a_name(heading: str) -> bool:
    """As "Last name for the workshop badge" does, whatever else it speaks of."""
    words = _words(heading)
    is_anothers = roles_in(heading) or any(map(_OTHER_PEOPLE.fullmatch, words))
    return not is_anothers and bool(re.search(r"\b(first|last|family|given|sur|fore) ?name", " ".join(words)))


def may_mean_given_name(heading: str) -> bool:
    """In some languages, one word heads both a whole name and a given name."""
    return _words(heading) in (["nome"], ["naam"], ["namn"], ["navn"])


def is_second_surname(heading: str, first_heading: str) -> bool:
    """Whether it is the first surname's heading with a 2, as "Apellido 2" is after "Apellido 1"."""
    words = _words(heading)
    return any(word.startswith("2") for word in words) and bool(set(words) & set(_words(first_heading)))


def is_own_address(heading: str) -> bool:
    """Whether a heading that is not simply "Email" still says that the address is the person's."""
    return bool(set(_words(heading)) & _OWN)


def roles_in(heading: str) -> set[str]:
    return set(_words(heading)) & _ROLES


def may_be_serving(heading: str) -> bool:
    """Whether it is about those who, in a list of bookings, are not the ones to have booked."""
    return bool(set(_words(heading)) & {"staff", "employee", "user", "member"})


def party_of(heading: str) -> str:
    """Whose name or address it is: "customer", for "Customer name" and "Customer e-mail" alike."""
    plain = {"name", "full", "first", "last", "e", "mail", "email", "address", "s"}
    return " ".join(word for word in _words(heading) if word not in plain)


def _without_asides(heading: str) -> str:
    return re.sub(r"\(.*?\)|\[.*?\]", "", heading[:200])


def meaning_of(heading: str) -> Holds | None:
    return None if not heading or "@" in heading or len(heading) > 120 else _meaning_of(heading)


@lru_cache(maxsize=256)
def _meaning_of(heading: str) -> Holds | None:
    words = _words(_without_asides(heading))
    says_mail = bool({"email", "mail"} & set(words)) and not re.search(r"\w\.\w", heading)
    if is_about_another(heading):
        return None
    if words == ["user", "name"]:
        return None
    for kept in (_words(heading), words):
        plain = [w for w in kept if not (_FILLER.fullmatch(w) or (says_mail and w in _ADDRESS_FILLER))]
        if holds := _MEANINGS.get("".join(kept)) or _MEANINGS.get("".join(plain)):
            return holds
    # "Surname / family name" says one thing twice.
    if len(parts := heading.split("/")) > 1 and len(same := set(map(meaning_of, parts))) == 1:
        return same.pop()
    holds = _MEANINGS.get("".join(word for word in plain if word not in _ROLES))
    if says_mail:
        return Holds.OTHER_ADDRESS
    if re.search(r"\byour (full )?name", heading, re.I):
        return Holds.PERSON
    return Holds.PERSON if holds is Holds.NAME else holds
