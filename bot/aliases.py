"""An import hook that serves the released names listed in `bot.released`."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from bot.released import MODULES, NAMES

_PACKAGES = {name.rpartition(".")[0] for name in MODULES}
_LISTED = {*MODULES, *(name.rpartition(".")[0] for name in NAMES)}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def _home(module: str, name: str) -> tuple[ModuleType, str]:
    """The module that holds a released name now, and what it is called there."""
    if not name.startswith("__"):
        for holder in (module, *MODULES.get(module, "").split()):
            found = sys.modules[module] if holder == module else import_module(holder)
            for now in (NAMES.get(f"{module}.{name}"), name):
                if now in vars(found):
                    return found, now
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _value(module: str, name: str) -> object:
    return getattr(*_home(module, name))


class _Moved(ModuleType):
    """Stands for a module that is gone. Setting a name on it reaches the real one too."""

    def __getattr__(self, name: str) -> object:
        return _value(self.__name__, name)

    def __setattr__(self, name: str, value: object) -> None:
        try:
            holder, name = _home(self.__name__, name)
        except (AttributeError, KeyError):
            holder = self
        vars(holder)[name] = value


class _StillThere(SourceFileLoader):
    """Loads a module that has kept its path but not all of its names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_value_unless_submodule, module)


def _value_unless_submodule(module: ModuleType, name: str) -> object:
    # `from package import submodule` asks here first, and must not set off imports that lead back to it.
    if PathFinder.find_spec(f"{module.__name__}.{name}", vars(module).get("__path__", [])):
        raise AttributeError(name)
    return _value(module.__name__, name)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _LISTED and name not in _PACKAGES:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that an upgrade left behind with only its caches has no origin.
        if spec is None or spec.origin is None:
            return ModuleSpec(name, self, is_package=name in _PACKAGES)  # type: ignore[arg-type]
        if name in _LISTED:
            spec.loader = _StillThere(name, spec.origin)
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Moved(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Its names are looked up when they are asked for."""
