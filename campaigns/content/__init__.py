"""The starter campaign: one file a topic, in the order of their names."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from campaigns.outline import TopicOutline

TITLE = "The Borrowed Bell"


@cache
def starter_topics() -> tuple[TopicOutline, ...]:
    """Each topic with its encounter, whose foes are named by the keys in foes.toml."""
    sources = sorted(files(__name__).iterdir(), key=lambda source: source.name)
    return tuple(
        msgspec.convert(tomllib.loads(source.read_text(encoding="utf-8")), TopicOutline)
        for source in sources
        if source.name.endswith(".toml")
    )
