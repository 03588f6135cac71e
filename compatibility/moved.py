"""Where released Python names are now.

"old.module": "new.module"                    a whole module has moved
"old.module:old_name": "new.module:new_name"  one name has moved or changed, which outranks its module's line
"""

MOVED: dict[str, str] = {
    # accounts
    # workshops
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
    "tabletop.faces": "tabletop.card_faces",
    "tabletop.tables.changes:mark_of": "tabletop.tables.changes:screen_version",
    # goblin_site
    # battles
}
