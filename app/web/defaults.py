"""A template that a game leaves out, or a macro that its parts.html lacks, comes from templates/defaults."""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, FileSystemLoader, Template, TemplateNotFound
from jinja2.environment import TemplateModule

from app.rules.registry import GAMES


class LoaderWithDefaults(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        try:
            return super().get_source(environment, template)
        except TemplateNotFound:
            if default := _default_for(template):
                return super().get_source(environment, default)
            raise


class TemplateWithDefaults(Template):
    def make_module(self, *arguments: Any, **named: Any) -> TemplateModule:
        """What `{% import %}` gives."""
        module = super().make_module(*arguments, **named)
        if self.name and self.name.endswith("/parts.html") and (default := _default_for(self.name)):
            for name, macro in vars(self.environment.get_template(default).module).items():
                vars(module).setdefault(name, macro)
        return module


def _default_for(template: str) -> str | None:
    folder, _, name = template.partition("/")
    return f"defaults/{name}" if folder in GAMES else None
