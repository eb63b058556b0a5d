"""Sets up .venv, then serves or tests in it: `bootstrap.py run|test|install [arguments]`.

`packages` and `programs` are the two halves of `install`.

It needs only the standard library. The scripts beside it call it.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
# The headless shell comes first: it draws the same pages for a quarter of the work.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def succeeds(*command: str) -> bool:
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def installer() -> tuple[str, ...]:
    """uv takes a tenth of the time, but ignores pip's settings. So it is used only if someone has put it in .venv."""
    if uv := shutil.which("uv", path=Path(PYTHON).parent):
        return uv, "pip", "install", "--python", PYTHON
    pip = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")
    # Python compiles what it imports, which is a small part of it all.
    return pip if sys.dont_write_bytecode else (*pip, "--no-compile")


def install(*, dev: bool) -> None:
    """Install the pinned packages, unless these very pins are already in."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(pins + bytes(ROOT)).hexdigest()
    stamp = VENV / ("installed-dev" if dev else "installed")
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This takes a minute the first time.", flush=True)
    try:
        if not shutil.which("pip", path=Path(PYTHON).parent):
            venv.create(VENV, with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not create {VENV} ({error}). On Debian and Ubuntu, install python3-venv.")
    if not succeeds(*installer(), "--quiet", "--constraint", "constraints.txt", "--editable", ".[dev]" if dev else "."):
        sys.exit("Could not install Tableside's packages. The reason is above.")
    for done in {stamp, VENV / "installed"}:
        done.write_text(wanted)


def has_chromium() -> bool:
    return any(map(shutil.which, BROWSERS))


def install_programs() -> None:
    """The browsers and the database that the tests need, where they can be installed without asking: as in CI."""
    has_postgres = shutil.which("pg_ctl") or any(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    packages = {
        "chromium-headless-shell": has_chromium(),
        "postgresql": has_postgres,
        "webkit2gtk-driver": shutil.which("WebKitWebDriver"),
        "xvfb": shutil.which("Xvfb"),
    }
    missing = [name for name, is_there in packages.items() if not is_there]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        succeeds("apt-get", "update", "-qq")
        apt = ("apt-get", "install", "-y", "-qq", "--no-install-recommends")
        if not succeeds(*apt, *missing):
            for package in missing:  # not every distribution has them all
                succeeds(*apt, package)


def install_for_tests() -> None:
    with ThreadPoolExecutor() as meanwhile:
        meanwhile.submit(install_programs)
        install(dev=True)
    if not has_chromium() and not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit("The browser tests need Chromium, and it could not be installed. Put `chromium` on PATH.")


def hand_over(*arguments: str) -> None:
    """Become the command, so that signals reach it. Windows has no exec, and sends Ctrl-C to both."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    try:
        sys.exit(subprocess.call([PYTHON, *arguments]))
    except KeyboardInterrupt:
        sys.exit(0)


def main(task: str, *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tableside needs Python 3.11 or later.")
    if task == "run":
        install(dev=False)
        hand_over("-P", "-m", "app", *arguments)
    if task == "packages":
        install(dev=True)
    elif task == "programs":
        install_programs()
    else:
        install_for_tests()
    if task == "test":
        os.chdir(ROOT)
        # Three keep two cores busy, since browser tests spend half their time waiting.
        hand_over("-m", "pytest", *(arguments or ("--numprocesses", "3", "--dist", "worksteal")))


if __name__ == "__main__":
    main(*sys.argv[1:])
