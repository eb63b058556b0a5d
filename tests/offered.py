"""The Python and the actions that a release offers. `python -m tests.offered`, at that release, prints its list."""

import ast
import inspect
import pkgutil
from importlib import import_module

import app.rules
from app.rules.registry import GAMES

ANY_KEYWORD = "**?"
OUTSIDE_THE_RULES = (
    "app.cli:cli",
    "app.server:create_app",
    "app.settings:Settings",
    "app.store.database:Database",
    "app.play.campaigns:Campaigns",
)


def parameters_of(function):
    """As in a signature, with `?` after each that may be left out."""
    found = []
    for each in inspect.signature(function).parameters.values():
        if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) and "*" not in found:
            found.append("*")
        if each.kind is each.VAR_KEYWORD:
            found.append(ANY_KEYWORD)
        elif each.kind is not each.VAR_POSITIONAL:
            found.append(each.name + "?" * (each.default is not each.empty))
    return found


def fields_of(model):
    return ["*", *(name + "?" * (not field.is_required()) for name, field in model.model_fields.items())]


def look_up(name):
    """Its parameters, if it can be called. A name that is gone raises an error."""
    module, _, path = name.partition(":")
    if module in GAMES:
        return fields_of(GAMES[module].actions[path].params)
    thing = import_module(module)
    for part in path.split("."):
        is_a_field = part in getattr(thing, "model_fields", {}) or part in getattr(thing, "__dataclass_fields__", {})
        thing = None if is_a_field else getattr(thing, part)
    if inspect.isclass(thing) and hasattr(thing, "model_fields"):
        return fields_of(thing)
    is_ours = inspect.isclass(thing) and thing.__module__.startswith("app.") and inspect.isfunction(thing.__init__)
    return parameters_of(thing) if is_ours or inspect.isfunction(thing) else []


def _defined_in(body):
    for node in body:
        if isinstance(node, ast.Assign) and not ast.unparse(node.value).startswith("TypeVar("):
            yield from (each.id for target in node.targets for each in ast.walk(target) if isinstance(each, ast.Name))
        elif isinstance(node, ast.AnnAssign) and node.value:
            yield node.target.id
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        if isinstance(node, ast.ClassDef):
            yield from (f"{node.name}.{name}" for name in _defined_in(node.body))


def _names():
    for module in pkgutil.walk_packages(app.rules.__path__, "app.rules."):
        source = inspect.getsource(import_module(module.name))
        yield from (f"{module.name}:{name}" for name in _defined_in(ast.parse(source).body))
    for name in OUTSIDE_THE_RULES:
        yield name
        if inspect.isclass(thing := pkgutil.resolve_name(name)):
            yield from (f"{name}.{method}" for method, each in vars(thing).items() if inspect.isfunction(each))
    yield from (f"{key}:{action}" for key, game in GAMES.items() for action in game.actions)


if __name__ == "__main__":
    for name in _names():
        if ":_" not in name and "._" not in name and "model_config" not in name:
            print(name, *look_up(name))
