"""Real worker processes. Their jobs are in `jobs.py`, which imports little, so that each starts quickly."""

import os
from dataclasses import replace

import pytest

from app.exchange import workers
from app.rules.core.errors import Malformed, Refusal
from tests.exchange import jobs

WORKERS = workers.Workers(at_once=1, seconds=60, memory=2**29, too_slow="Slow.", too_heavy="Heavy.", crashed="Crashed.")


def test_a_job_runs_in_another_process_without_the_servers_settings(monkeypatch):
    monkeypatch.setenv("TABLESIDE_CREATE_PASSWORD", "sesame")
    pid, *names = WORKERS.run(jobs.surroundings).split()
    assert int(pid) != os.getpid()
    assert b"TABLESIDE_CREATE_PASSWORD" not in names


@pytest.mark.parametrize(("job", "words"), [(jobs.refuse, "Locked."), (jobs.crash, "Crashed."), (jobs.hoard, "Heavy.")])
def test_a_job_that_fails_is_told_in_a_sentence(job, words):
    with pytest.raises(Malformed, match=words):
        WORKERS.run(job)


def test_a_job_without_end_is_ended():
    with pytest.raises(Malformed, match="Slow"):
        replace(WORKERS, seconds=0.1).run(jobs.linger)


def test_a_watcher_hears_of_progress_and_can_end_the_job(monkeypatch):
    monkeypatch.setattr(workers, "MAX_WAIT_SECONDS", 0)

    def cancel(progress):
        if progress:
            with pytest.raises(Refusal, match="busy"):
                WORKERS.run(jobs.surroundings)
            raise InterruptedError(progress)

    with pytest.raises(InterruptedError) as cancelled:
        WORKERS.run(jobs.linger, watch=cancel)
    with pytest.raises(ProcessLookupError):
        os.kill(int(str(cancelled.value)), 0)
    assert WORKERS.run(jobs.surroundings)
