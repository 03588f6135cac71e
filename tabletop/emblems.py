"""The one pool of goblin portraits that both card games draw on."""

from django.templatetags.static import static

EMBLEMS = """
    warrior warlock chieftain matriarch baron captain king general oracle warden
    crazy shaman archer slinger spear-thrower bomber first scout thief spy cook miner drummer piper smith
    brute runt gravedigger trader juggler tinker farmer fisher ratcatcher lookout jester scribe herbalist
    wolf-rider shieldbearer pikeman axeman clubber torchbearer bannerman bully sneak hoarder messenger
    brewer barber tailor sweep beekeeper mushroomer butcher
""".split()  # noqa: SIM905


def emblem_choices() -> list[tuple[str, str]]:
    return [(emblem, emblem.capitalize()) for emblem in sorted(EMBLEMS)]


def emblem_url(emblem: str) -> str:
    return static(f"tabletop/emblems/{emblem}.svg")
