from battles.play import moves
from battles.play.practice import start_practice
from battles.play.projectors import projector_of
from characters.heroes import hero_of
from crystals.amounts import Amounts
from crystals.ledger import pay
from tests.battles.factories import EncounterFoeFactory
from tests.battles.playing import declare, finish, give_heroes, start
from tests.routes import EVERYONE, FACILITATOR, MEMBERS, Rule, workshop


def at(battle):
    return [battle.workshop_id, battle.pk]


def begun(cast):
    return at(start(cast, session=cast.session))


def fought(cast):
    battle = start(cast, skills_unlocked=True)
    moves.play(battle, None)
    moves.play(battle, None)
    return battle


def rolling(cast):
    battle = start(cast, typed_dice=True)
    moves.play(battle, None)
    return at(battle)


def after(make):
    """The workshop's arguments, once something has been made in it."""
    return lambda cast: (make(cast), workshop(cast))[1]


def ready(cast):
    give_heroes(cast)
    pay(cast.participant, Amounts(unassigned=1), "A win", "win")
    cast.encounter = EncounterFoeFactory(wave__encounter__topic=cast.topic).wave.encounter


def setup_form(cast):
    return {
        "heroes": cast.participant.pk,
        "encounter": cast.encounter.pk,
        "parties": 1,
        "session": cast.session.pk,
    }


def practising(cast):
    give_heroes(cast)
    return at(start_practice(hero_of(cast.participant)))


def link(cast):
    return [projector_of(cast.workshop).token]


def link_after(make):
    return lambda cast: (make(cast), link(cast))[1]


RULES = [
    Rule("battle_list", MEMBERS, workshop, label="empty"),
    Rule("battle_list", MEMBERS, after(lambda cast: (finish(start(cast)), start(cast)))),
    Rule("battle_setup", FACILITATOR, workshop, label="empty"),
    Rule("battle_setup", FACILITATOR, after(ready), data=setup_form),
    Rule("battle_setup_preview", FACILITATOR, after(ready), "post", setup_form),
    Rule(
        "battle_setup_crystal",
        FACILITATOR,
        lambda cast: [*after(ready)(cast), cast.participant.pk],
        "post",
        {"rating": "magic", "left": 1},
    ),
    Rule("battle", MEMBERS, begun),
    Rule("battle", MEMBERS, lambda cast: at(fought(cast)), label="foes-turn"),
    Rule("battle", MEMBERS, rolling, label="real-dice"),
    Rule("battle", MEMBERS, lambda cast: at(declare(fought(cast))), label="won"),
    Rule("battle", MEMBERS, lambda cast: at(finish(fought(cast))), label="recap"),
    Rule("battle", {"participant"}, practising, label="practice"),
    Rule("battle_log", MEMBERS, lambda cast: at(fought(cast))),
    Rule("battle_stream", MEMBERS, begun, "get"),
    Rule("battle_stream", {"participant"}, practising, "get", label="practice"),
    Rule("battle_hero", MEMBERS, begun, "get"),
    Rule("battle_move", MEMBERS, begun, "post", {"step": 0, "choice": "attack:2:1", "picked": []}),
    Rule("battle_plan", MEMBERS, begun, "post", {"choice": "attack:2:1", "picked": []}),
    Rule("battle_die", MEMBERS, rolling, "post", {"asked": 1, "face": 12, "instead": ""}),
    Rule("battle_bend", FACILITATOR, begun, "get", label="sheet"),
    Rule("battle_bend", FACILITATOR, begun, "post", {"step": 0, "bend": "foes", "foe": 1, "count": 1}),
    Rule("battle_fighter", FACILITATOR, lambda cast: [*begun(cast), 0], "get", label="sheet"),
    Rule(
        "battle_fighter",
        FACILITATOR,
        lambda cast: [*begun(cast), 0],
        "post",
        {
            "step": 0,
            "frozen": "on",
            **dict.fromkeys(("health", "uses", "attack", "defense", "magic", "speed"), 3),
        },
    ),
    Rule("battle_undo", FACILITATOR, lambda cast: at(fought(cast)), "post", {"step": 2}),
    Rule("battle_options", FACILITATOR, begun, "post", {"typed_dice": "true", "tactic": "weakest"}),
    Rule(
        "battle_close",
        FACILITATOR,
        lambda cast: at(declare(start(cast))),
        "post",
        lambda cast: {"step": 1, "attack": 1, "unassigned": 1, "paid": cast.participant.pk},
    ),
    Rule("battle_discard", FACILITATOR, begun, "post", {"step": 0}),
    Rule("battle_now", MEMBERS, workshop, label="no-hero"),
    Rule("battle_now", MEMBERS, after(give_heroes)),
    Rule("battle_now", MEMBERS, after(lambda cast: finish(start(cast))), label="after-a-win"),
    Rule("battle_now", MEMBERS, after(start), "get", label="in-a-battle"),
    Rule("battle_now_own", MEMBERS, after(start), "get"),
    Rule("battle_now_stream", MEMBERS, workshop, "get"),
    Rule("practice", MEMBERS, after(give_heroes)),
    Rule("projector_open", FACILITATOR, workshop, "get"),
    Rule("projector_links", FACILITATOR, workshop, data={"party": 1}),
    Rule("projector", EVERYONE, link_after(give_heroes)),
    Rule("projector", EVERYONE, link_after(fought), label="battle"),
    Rule("projector", EVERYONE, link_after(lambda cast: finish(start(cast))), label="result"),
    Rule("projector_stream", EVERYONE, link, "get"),
    Rule("projector_invitation", EVERYONE, link, "get"),
    Rule("projector_scene", EVERYONE, lambda cast: [*link(cast), cast.topic.pk], "get"),
    Rule(
        "projector_portrait",
        EVERYONE,
        lambda cast: [*link_after(give_heroes)(cast), cast.participant.pk],
        "get",
    ),
]
