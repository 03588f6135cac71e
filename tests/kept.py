"""Checking that a kept sample was read whole."""

import json

import msgspec


def lost(stored: str, read: object) -> list[str]:
    """The places where the stored JSON says something that the value read from it does not.

    A struct passes over a field that it does not know, so a renamed field would otherwise go unnoticed.
    """
    return list(_lost(json.loads(stored), json.loads(msgspec.json.encode(read)), "$"))


def _lost(stored, read, place):
    if isinstance(stored, dict) and isinstance(read, dict):
        for key, value in stored.items():
            yield from _lost(value, read[key], f"{place}.{key}") if key in read else [f"{place}.{key}"]
    elif isinstance(stored, list) and isinstance(read, list) and len(stored) <= len(read):
        for index, value in enumerate(stored):
            yield from _lost(value, read[index], f"{place}[{index}]")
    elif stored != read:
        yield place
