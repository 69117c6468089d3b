"""The functions, classes and constants that a release offers to other programs.

`python -m tests.public_names` prints this checkout's, to be saved as a release's `names.json`.
"""

import ast
import inspect
import json
from importlib import import_module
from pathlib import Path

PACKAGES = ("bot", "cogs", "db")


def parameters(function):
    """Each as `name`, `name=` with a default, `*name`, `**name`, or `name:` if it is keyword only."""
    marks = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [
        marks.get(one.kind, "")
        + one.name
        + ":" * (one.kind is one.KEYWORD_ONLY)
        + "=" * (one.default is not one.empty)
        for one in inspect.signature(function).parameters.values()
    ]


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (name for target in targets for name in ast.walk(target) if isinstance(name, ast.Name))
            yield from ((name.id, node) for name in names)


def _described(owner, body, prefix=""):
    for name, node in _defined(body):
        if name.startswith("_") or not hasattr(owner, name):
            continue
        value, call = getattr(owner, name), None
        if inspect.isclass(value) and isinstance(node, ast.ClassDef):
            yield from _described(value, node.body, f"{name}.")
            if "__init__" in vars(value) or issubclass(value, tuple):
                call = None if getattr(value, "_is_protocol", False) else " ".join(parameters(value))
        elif (
            callable(value) and inspect.isroutine(value) and not isinstance(node, ast.Assign | ast.AnnAssign)
        ):
            call = " ".join(parameters(value))
        yield prefix + name, call


def public_names(root):
    found = {}
    for path in sorted(path for package in PACKAGES for path in (root / package).rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        name = ".".join(parts).removesuffix(".__init__")
        if not any(part.startswith("_") for part in name.split(".")):
            module = import_module(name)
            names = dict.fromkeys(getattr(module, "__all__", ()))
            names |= _described(module, ast.parse(path.read_text(encoding="utf-8")).body)
            found[name] = {name: call for name, call in names.items() if name != "log"}
    return found


if __name__ == "__main__":
    print(json.dumps(public_names(Path.cwd()), indent=1))
