"""A run's test processes and servers compile each template once between them, and not once each."""

import os

from jinja2 import FileSystemBytecodeCache

from app.web.templating.rendering import templates

FOLDER = "COMPILED_TEMPLATES"  # an environment variable, so that every child process has it


def share():
    if folder := os.environ.get(FOLDER):
        templates.bytecode_cache = FileSystemBytecodeCache(folder)
