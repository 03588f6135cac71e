"""What a program can call, described in the form that the records beside this file are kept in."""

import inspect
from enum import EnumType

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver


def arguments(thing):
    """Each as [name, kind, whether it is optional]."""
    if isinstance(thing, EnumType) or not callable(thing):
        return []
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        # A plain exception takes whatever Exception does.
        return []
    return [[each.name, each.kind.name.lower(), each.default is not each.empty] for each in parameters]


def routes(resolver=None, prefix="", namespace=""):
    """Each as [address, name]."""
    for entry in (resolver or get_resolver()).url_patterns:
        address = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from routes(entry, address, f"{entry.namespace}:" if entry.namespace else namespace)
        else:
            yield [address, namespace + entry.name if entry.name else ""]


def flags(command):
    """By each flag or positional argument: whether it is required, whether it takes a value, its choices."""
    parser = load_command_class(get_commands()[command], command).create_parser("goblin", command)
    return {
        spelling: [action.required, action.nargs != 0, sorted(map(str, action.choices or ()))]
        for action in parser._actions
        for spelling in action.option_strings or [action.dest]
    }
