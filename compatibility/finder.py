"""Serves the table of moved names to Python's import system."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

from compatibility.moved import MOVED

_MODULES = {old.partition(":")[0] for old in MOVED}
_PACKAGES = {module.rpartition(".")[0] for module in _MODULES}


class OldPathFinder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in _MODULES and fullname not in _PACKAGES:
            return None
        living = None if fullname in MOVED else PathFinder.find_spec(fullname, path)
        # A folder that an upgrade left with only its __pycache__ is found too, but has no origin.
        if living and living.origin:
            living.loader = _LivingModule(fullname, living.origin)
            if fullname in _PACKAGES and living.submodule_search_locations is None:
                # It has shrunk to one file, and its old modules still need a package above them.
                living.submodule_search_locations = []
            return living
        return ModuleSpec(fullname, _GoneModule(), is_package=fullname in _PACKAGES)


class _LivingModule(SourceFileLoader):
    """A module that is still there, but that some names have left."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_moved_name, module.__name__)


class _GoneModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        names = {entry.partition(":")[2] for entry in MOVED if entry.startswith(f"{old}:")}
        if old in MOVED:
            names |= {name for name in vars(import_module(MOVED[old])) if not name.startswith("_")}
        vars(module).update(__getattr__=partial(_moved_name, old), __all__=sorted(names))


def _moved_name(module: str, name: str) -> object:
    if new := MOVED.get(f"{module}:{name}"):
        return resolve_name(new)
    if f"{module}.{name}" in _MODULES:
        return import_module(f"{module}.{name}")
    if module in MOVED and not name.startswith("__"):
        return getattr(import_module(MOVED[module]), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")
