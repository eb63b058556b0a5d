"""Jinja, with shortcuts on the three paths where our templates spend a third of their time. The output is the same."""

import re
from collections.abc import Callable, MutableMapping
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_has_markup = re.compile("[&<>'\"]").search


class QuickContext(Context):
    def call(self, callee: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """A macro needs none of the inspection that other callables get."""
        if type(callee) is not Macro:
            return super().call(callee, *arguments, **named)
        named.pop("_block_vars", None)
        named.pop("_loop_vars", None)
        return callee(self.eval_ctx, *arguments, **named)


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
        return escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Not a ChainMap, which every import and include would walk. So set globals before loading a template."""
        return {**self.globals, **(d or {})}
