"""Where released Python names are now.

"old.module": "new.module"                    a whole module has moved
"old.module:old_name": "new.module:new_name"  one name has moved or changed, which outranks its module's line
"""

MOVED: dict[str, str] = {
    # accounts
    # workshops
    "workshops.members:release_places": "compatibility.retired.places:release_places",
    # crystals
    # characters
    "characters.faces": "characters.card_faces",
    "characters.models.content:Card": "characters.models.cards:Card",
    # tabletop and the card games
    "goblin_rush.screen.faces": "goblin_rush.screen.card_faces",
    "goblin_wars.bots.outlook": "goblin_wars.bots.position",
    "goblin_wars.screen.clashes": "goblin_wars.screen.battlefield",
    "goblin_wars.screen.clashes:Clash": "goblin_wars.screen.battlefield:Battlefield",
    "goblin_wars.screen.clashes:clash_of": "goblin_wars.screen.battlefield:battlefield_of",
    "goblin_wars.screen.faces": "goblin_wars.screen.card_faces",
    "tabletop.decks:CardFormSet": "tabletop.deck_admin:CardFormSet",
    "tabletop.decks:CardInline": "tabletop.deck_admin:CardInline",
    "tabletop.decks:DeckAdmin": "tabletop.deck_admin:DeckAdmin",
    "tabletop.decks:DeckForm": "tabletop.deck_admin:DeckForm",
    "tabletop.faces": "tabletop.card_faces",
    "tabletop.tables.changes:mark_of": "tabletop.tables.changes:screen_version",
    # goblin_site
    # battles
    "battles.rules.choices:candidates": "battles.rules.targets:candidates",
    "battles.rules.choices:is_chosen": "battles.rules.targets:is_chosen",
    "battles.rules.choices:opponents": "battles.rules.targets:opponents",
    "battles.rules.choices:targets_of": "battles.rules.targets:targets_of",
    "battles.rules.outlook": "compatibility.retired.outlook",
    "battles.rules.outlook:ability_of": "battles.rules.choices:ability_of",
    "battles.rules.outlook:label": "battles.wording.moves:label",
    "battles.rules.sentences": "battles.wording.sentences",
    "battles.rules.state:Battle": "battles.rules.state:BattleState",
    "battles.rules.tactics:TACTIC_LABELS": "battles.wording.labels:TACTIC_LABELS",
    "battles.rules:Battle": "battles.rules:BattleState",
}
