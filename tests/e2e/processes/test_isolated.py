import os
import signal
from functools import partial

import pytest

from app.platform.isolated import run_isolated
from arena.tournament.steps import Failure


async def test_the_work_is_done_in_another_process():
    assert await run_isolated(os.getppid, 60_000) == os.getpid()


@pytest.mark.parametrize(
    ("run", "limit_ms", "cause"),
    [
        (partial(int, "x"), 60_000, "ValueError"),
        (partial(os._exit, 3), 60_000, "status 3"),
        (signal.pause, 200, "no answer in 0.2 s"),
    ],
)
async def test_work_that_raises_dies_or_overruns_is_a_failure(run, limit_ms, cause):
    answer = await run_isolated(run, limit_ms)
    assert isinstance(answer, Failure) and cause in answer.cause
