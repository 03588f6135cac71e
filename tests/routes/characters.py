from battles.models import Encounter, Foe
from characters.art import keep_artwork, set_portrait
from characters.models import Character
from characters.portraits import make_portrait
from tests.battles.playing import start
from tests.characters.factories import CharacterClassFactory, CharacterFactory
from tests.characters.pictures import upload
from tests.characters.workshop import play_some_weeks, win
from tests.routes import EVERYONE, FACILITATOR, MEMBERS, SIGNED_IN, Rule, workshop

OWNER_OR_FACILITATOR = {"participant", "facilitator"}


def in_play(cast):
    play_some_weeks(cast)
    return workshop(cast)


def hero_with_portrait(cast):
    CharacterFactory(membership=cast.participant)
    set_portrait(cast.participant, make_portrait(upload()))
    return [cast.workshop.pk, cast.participant.pk]


def one_hero(cast):
    CharacterFactory(membership=cast.participant)
    return workshop(cast)


def in_battle(cast):
    start(cast, session=cast.session)
    return workshop(cast)


def hidden_portrait(cast):
    arguments = hero_with_portrait(cast)
    Character.objects.update(portrait_hidden=True)
    return arguments


def large_award(cast):
    return [*in_play(cast), win(cast.participant, attack=2, defense=2, magic=2, speed=2).pk]


def small_award(cast):
    return [cast.workshop.pk, win(cast.participant, magic=1).pk]


def artwork(cast):
    return [keep_artwork(make_portrait(upload())).removeprefix("artwork/").removesuffix(".webp")]


def with_encounter(cast):
    arguments = in_play(cast)
    encounter = Encounter.objects.create(pk=1, workshop=cast.workshop, topic=cast.topic, name="The Stacks")
    encounter.waves.create(position=1, round=1).foes.create(foe=Foe.objects.get(key="hoard-dragon"))
    return arguments


def no_arguments_in_play(cast):
    play_some_weeks(cast)
    return []


RULES = [
    Rule("home", EVERYONE, no_arguments_in_play),
    Rule("my_workshops", SIGNED_IN, no_arguments_in_play),
    Rule("workshop_home", MEMBERS, in_play),
    Rule("workshop_home", MEMBERS, workshop, label="new"),
    Rule("workshop_home", MEMBERS, in_battle, label="battle"),
    Rule("class_gallery", MEMBERS, in_play, data=lambda cast: {"class": CharacterClassFactory().pk}),
    Rule("my_character", MEMBERS, in_play),
    Rule("character_sheet", OWNER_OR_FACILITATOR, hidden_portrait),
    Rule(
        "character_sheet",
        FACILITATOR | {"classmate"},
        lambda cast: [*workshop(cast), cast.classmate.pk],
        label="no-hero",
    ),
    Rule("character_edit", OWNER_OR_FACILITATOR, hero_with_portrait, data={"name": "Quill"}),
    Rule("character_portrait", MEMBERS, hero_with_portrait, kind="get"),
    Rule("portrait_hide", FACILITATOR, hero_with_portrait, kind="post"),
    Rule("artwork", EVERYONE, artwork, kind="get"),
    Rule("crystal_won", OWNER_OR_FACILITATOR, large_award),
    Rule("crystal_won", OWNER_OR_FACILITATOR, small_award, label="no-hero"),
    Rule("progress", FACILITATOR, in_play),
    Rule("progress", FACILITATOR, workshop, query="show=behind&order=level&page=1", label="behind"),
    Rule("export", FACILITATOR, lambda cast: [*workshop(cast), "progress", "xlsx"], kind="get"),
    Rule(
        "export", FACILITATOR, lambda cast: [*workshop(cast), "submissions", "csv"], kind="get", label="work"
    ),
    Rule("print_menu", MEMBERS, with_encounter),
    Rule("print_heroes", MEMBERS, one_hero, query="paper=letter"),
    Rule("print_classes", MEMBERS, workshop),
    Rule("print_foes", FACILITATOR, with_encounter, query="encounter=1"),
    Rule("print_rules", MEMBERS, workshop),
    Rule("print_certificates", FACILITATOR, one_hero),
]
