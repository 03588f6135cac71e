"""Where released Python names are now.

"old.module": "new.module"                    a whole module has moved
"old.module:old_name": "new.module:new_name"  one name has moved or changed, which outranks its module's line
"""

MOVED: dict[str, str] = {
    # accounts
    # workshops
    # crystals
    # characters
    # tabletop and the card games
    # goblin_site
    # battles
}
