"""A battle played by hand, with given dice, so that tests read like the rulebook."""

from battles.rules import ENGINE, Entrant, Group, Lineup, Wave, start
from battles.wording.sentences import sentence
from characters.content import starter_classes
from characters.rules.abilities import make_ability
from characters.rules.ratings import Ratings
from tabletop.dice import GivenDice
from tabletop.engine import Move

SKILLS = {skill.name: skill for starter in starter_classes() for skill in starter.skills.values()}


def skill(slot, effect, name="Test Skill", **columns):
    return make_ability(name=name, slot=slot, effect=effect, **columns)


def hero(name, ratings="5/5/5/5", *skills, **details):
    """Skills are given as abilities, or by the name of a starter class's."""
    return Entrant(name, Ratings.parse(ratings), tuple(SKILLS.get(s, s) for s in skills), **details)


def foe(name="Goblin", ratings="5/5/5/1", *skills, health=100, **details):
    return hero(name, ratings, *skills, health=health, **details)


def wave(*foes, round=None, story=""):
    return Wave(tuple(Group(one) for one in foes), round, story)


def fight(heroes, foes, *later, unlocked=True):
    return Table(Lineup(tuple(heroes), (wave(*foes, round=1), *later), unlocked))


class Table:
    def __init__(self, lineup):
        self.battle, self.events = start(lineup)

    def __getitem__(self, name):
        return next(fighter for fighter in self.battle.fighters if fighter.name == name)

    @property
    def acting(self):
        return self.battle.fighters[self.battle.acting].name

    @property
    def view(self):
        return ENGINE.view(self.battle, None)

    @property
    def order(self):
        return [fighter.name for fighter in self.view.order]

    @property
    def log(self):
        """The lines of the last step."""
        return [sentence(event) for event in self.events]

    def choices(self, kind):
        return [choice for choice in ENGINE.choices(self.battle) if choice.kind == kind]

    def can_attack(self):
        return {self.battle.fighters[choice.args[0]].name for choice in self.choices("attack")}

    def play(self, move, dice=()):
        given = GivenDice(dice)
        self.battle, self.events = ENGINE.apply(self.battle, move, given)
        assert not given.left, "some dice were not rolled"

    def attack(self, target, *dice, actions=1):
        """Returns the damage."""
        self.play(Move("attack", (self[target].id, actions)), dice)
        return self.events[0].blows[0].damage

    def use(self, *targets, dice=(), including=None):
        """Use the acting fighter's active skill. Returns its event."""
        args = (0, self[including].id) if including else (0,)
        self.play(Move("skill", args, tuple(self[name].id for name in targets)), dice)
        return self.events[0]

    def end_turns(self, count=1):
        """Returns whose turns they were."""
        names = []
        for _ in range(count):
            names.append(self.acting)
            self.play(Move("end"))
        return names

    def bend(self, bend, *args):
        """A fighter is given by name."""
        if args and any(args[0] == fighter.name for fighter in self.battle.fighters):
            args = (self[args[0]].id, *args[1:])
        before = ENGINE.dump_state(old := self.battle)
        self.battle, self.events = bend(old, *args)
        assert ENGINE.dump_state(old) == before
