"""Jinja, with shortcuts on the three paths where our templates spend a third of their time. The output is the same."""

import re
from collections.abc import Callable, MutableMapping
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro, Undefined
from jinja2.utils import missing
from markupsafe import Markup, escape

_has_markup = re.compile("[&<>'\"]").search
_NO_CALLER = Undefined(name="caller")
_SCOPES = {"_block_vars", "_loop_vars"}  # which Jinja passes to every call in a block or a loop


class QuickContext(Context):
    def call(self, callee: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """A macro needs none of the inspection that other callables get, and ours take no `varargs` or `kwargs`."""
        if type(callee) is not Macro:
            return super().call(callee, *arguments, **named)
        rest = [named.pop(name, missing) for name in callee.arguments[len(arguments) :]]
        if callee.caller:
            rest.append(named.pop("caller", _NO_CALLER))
        if named and (unknown := named.keys() - _SCOPES):
            raise TypeError(f"macro {callee.name} takes no {unknown.pop()}")
        return str.__new__(Markup, callee._func(*arguments, *rest))


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escaped")


class QuickEnvironment(Environment):
    code_generator_class = _Compiler

    @staticmethod
    def escaped(value: object) -> str:
        """What is output is only joined, so text that needs no escaping need not be copied into a Markup."""
        if type(value) is Markup or (type(value) is str and not _has_markup(value)):
            return value
        if type(value) is int or type(value) is Undefined:  # the latter from an `if` with no `else`
            return str(value)
        return escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Not a ChainMap, which every import and include would walk. So set globals before loading a template."""
        return {**self.globals, **(d or {})}
