"""What a worker process runs. It is given a folder, which holds its job and takes all that it has to say."""

import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path

# In the folder.
JOB = "job"
PROGRESS = "progress"
ANSWER = "answer"
ERRORS = "errors"

# Exit statuses.
REFUSED = 65
OUT_OF_MEMORY = 71

_FOLDER = "TABLESIDE_WORKER_FOLDER"


def tell_progress(sentence: str) -> None:
    """For a job to say how far it is, in one line. Outside a worker, nobody is listening."""
    if folder := os.environ.get(_FOLDER):
        with Path(folder, PROGRESS).open("a", encoding="utf-8") as file:
            print(sentence, file=file)


def _limit(seconds: int, memory: int) -> None:
    """The server keeps the time too. This ends a worker whose server has gone."""
    if sys.platform != "win32":
        import resource

        os.nice(10)  # the tables that are playing come first
        for kind, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_AS, memory), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # the host has set a lower one, or has none of the kind
                resource.setrlimit(kind, (most, most))


def main(folder: str, seconds: str, memory: str) -> int:
    _limit(int(seconds), int(memory))
    os.environ[_FOLDER] = folder
    answer = Path(folder, ANSWER)
    try:
        job = pickle.loads(Path(folder, JOB).read_bytes())  # the server wrote it. Nothing pickled goes back
        answer.write_bytes(job())
    except MemoryError:
        return OUT_OF_MEMORY
    except Exception as error:
        from app.rules.core.errors import Malformed  # only now: a short job would spend most of its time on it

        if not isinstance(error, Malformed):
            raise
        answer.write_text(str(error), encoding="utf-8")
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
