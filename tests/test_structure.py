"""What import-linter cannot see: templates and routes keep the apps' direction, and views do not write."""

import ast
import re
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest
from django.template.backends.django import get_installed_libraries
from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parent.parent
TEMPLATES = ROOT / "templates"
FILLS = TEMPLATES / "site" / "fills"
LINTER = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
APPS = [
    app for app in LINTER["root_packages"] if (ROOT / app / "views").is_dir() or (TEMPLATES / app).is_dir()
]
# Template folders that are not named after their app. Every app may use base.html and Django's own.
OWNERS = {"site": "goblin_site", "account": "accounts"}

URL_TAG = re.compile(r"""{% (?:battle_)?url ["'](\w+)""")
LOAD_TAG = re.compile(r"{% load (.+?) %}")
TEMPLATE_NAME = re.compile(r"""["'](\w+)/[\w/]+\.(?:html|txt)["']""")
JOINED_ADDRESS = re.compile(
    r'\b(?:href|src|action|formaction|hx-get|hx-post|data-private|data-live|data-go)="'
    r"""(?:{{[^}]*}}|{% (?:battle_)?url [^%]*%})[\w/]"""
)
WRITES = {"save", "delete", "create", "get_or_create", "update_or_create", "bulk_create", "bulk_update"}


@cache
def out_of_reach(app):
    """Every app but this one and those that import-linter's layers put below it."""
    below = {app}
    for contract in LINTER["contracts"]:
        layers = [re.findall(r"[\w.]+", layer) for layer in contract.get("layers", [])]
        for index, layer in enumerate(layers):
            if app in layer and "containers" not in contract:
                below.update(*layers[index + 1 :])
    return set(APPS) - below


def route_owners(resolver):
    for pattern in resolver.url_patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name, pattern.callback.__module__.partition(".")[0]
        elif not pattern.namespace:
            yield from route_owners(pattern)


ROUTES = dict(route_owners(get_resolver()))
LIBRARIES = {name: path.partition(".")[0] for name, path in get_installed_libraries().items()}


def templates_named(text):
    return [(found[0], OWNERS.get(found[1], found[1])) for found in TEMPLATE_NAME.finditer(text)]


def named_by_template(text):
    """Each route, tag library and template that this names, with the app that owns it."""
    yield from ((name, ROUTES.get(name)) for name in URL_TAG.findall(text))
    yield from ((name, LIBRARIES.get(name)) for names in LOAD_TAG.findall(text) for name in names.split())
    yield from templates_named(text)


def named_by_python(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("reverse", "reverse_lazy", "redirect"):
            for part in (part for first in node.args[:1] for part in ast.walk(first)):
                if isinstance(part, ast.Constant):
                    yield part.value, ROUTES.get(part.value)
    yield from templates_named(source)


def templates_of(app):
    folders = [app, *(folder for folder, owner in OWNERS.items() if owner == app)]
    return [path for folder in folders for path in (TEMPLATES / folder).rglob("*.*")]


def direct_writes(source, names):
    """`names` is the module's namespace, which tells `drafts.save()` from `draft.save()`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            # A queryset's update takes only keywords, and a dictionary's usually takes another dictionary.
            writes = node.func.attr in WRITES or (node.func.attr == "update" and not node.args)
            if writes and not isinstance(names.get(ast.unparse(node.func.value)), ModuleType):
                yield ast.unparse(node)


@pytest.mark.parametrize("app", APPS)
def test_an_app_names_no_route_tag_or_template_of_a_higher_one(app):
    files = [(path, named_by_template) for path in templates_of(app)]
    files += [(path, named_by_python) for path in (ROOT / app).rglob("*.py")]
    faults = [
        f"{path.relative_to(ROOT)} names {name}, of {owner}"
        for path, named_by in files
        for name, owner in named_by(path.read_text("utf-8"))
        if owner in out_of_reach(app)
    ]
    assert not faults, "Leave a block for templates/site/fills, or name the route in the settings."


@pytest.mark.parametrize("app", APPS)
def test_no_template_builds_an_address_by_joining_strings(app):
    assert [str(path) for path in templates_of(app) if JOINED_ADDRESS.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("fill", sorted(FILLS.rglob("*.html")), ids=lambda path: path.stem)
def test_every_block_that_the_site_fills_is_on_its_page(fill):
    """Django drops a block that the page no longer has, without a word."""
    page = (TEMPLATES / fill.relative_to(FILLS)).read_text("utf-8")
    blocks = re.findall(r"{% block \w+ %}", fill.read_text("utf-8"))
    assert blocks and [block for block in blocks if block not in page] == []


@pytest.mark.parametrize("app", APPS)
def test_views_write_only_through_named_functions(app):
    faults = []
    for path in (ROOT / app / "views").rglob("*.py"):
        module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
        faults += [f"{path.name}: {call}" for call in direct_writes(path.read_text("utf-8"), vars(module))]
    assert faults == []


def test_these_checks_notice_each_kind_of_fault():
    page = """{% load menu %}{% url 'progress' 1 %}{% include "site/help.html" %}"""
    assert [owner for _, owner in named_by_template(page)] == ["characters", "goblin_site", "goblin_site"]
    assert list(named_by_python("redirect('home' if a else b)")) == [("home", "goblin_site")]
    assert {"characters", "tabletop"} <= out_of_reach("crystals") and "accounts" not in out_of_reach(
        "crystals"
    )
    assert JOINED_ADDRESS.search('<a href="{{ url }}hero/">')
    source = "draft.save(); drafts.save(); rows.update(a=1); context.update(more)"
    assert list(direct_writes(source, {"drafts": re})) == ["draft.save()", "rows.update(a=1)"]
