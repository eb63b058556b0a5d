"""The `tableside` command, with dice that show the faces written in a file before they turn random."""

import json
import os
import warnings
from functools import partial
from pathlib import Path

from app.cli import cli, serve
from app.play.tokens import fair_die
from tests import compiled_templates


def loaded_die(sides):
    file = Path(os.environ["LOADED_FACES"])
    faces = json.loads(file.read_text()) if file.exists() else {}
    if not faces.get(f"d{sides}"):
        return fair_die(sides)
    face = faces[f"d{sides}"].pop(0)
    file.write_text(json.dumps(faces))
    return face


def main(arguments=None):
    warnings.filterwarnings("error", category=DeprecationWarning, module=r"(app|migrations)\b")
    serve.create_app = partial(serve.create_app, chance=loaded_die)
    compiled_templates.share()
    cli(arguments)


if __name__ == "__main__":
    main()
