"""A starter chapter on a projector, with a party of sample people."""

from battles.play.projectors import projector_of
from campaigns.starting import start_workshop
from characters import starter
from characters.models import CharacterClass
from crystals.amounts import Amounts
from crystals.ledger import pay
from tests.accounts.factories import UserFactory
from tests.characters.factories import CharacterFactory
from tests.workshops.factories import MembershipFactory

PARTY = [
    ("Sample Ada", "Wren", "Rogue"),
    ("Sample Bo", "Old Flint", "Dwarf"),
    ("Sample Cleo", "Marigold", "Sorceress"),
    ("Sample Dev", "Brother Moss", "Cleric"),
    ("Sample Eli", "Juniper", "Lamplighter"),
    ("Sample Fen", "Thunderthesis", "Barbarian"),
    ("Sample Gus", "Pip", "Halfling"),
    ("Sample Hana", "Footnote", "Half-Giant"),
]


class Troupe:
    """It stands in for the `cast` fixture in tests.battles.playing.start."""

    def __init__(self, size, crystals=0):
        starter.install()
        self.user = UserFactory()
        self.workshop = start_workshop(self.user, "Sample workshop", "UTC")
        self.sessions = list(self.workshop.sessions.all())
        self.party = [self.join(*names, crystals) for names in PARTY[:size]]
        self.participant = self.party[0]
        self.link = projector_of(self.workshop).get_absolute_url()

    def join(self, name, hero, class_name, crystals):
        member = MembershipFactory(workshop=self.workshop, name=name)
        kind = CharacterClass.objects.get(name__iexact=class_name)
        CharacterFactory(membership=member, name=hero, character_class=kind)
        if crystals:
            pay(member, Amounts(*[crystals] * 4), "Work", "work")
        return member
