import itertools
import subprocess
import sys
import threading
import time

import pytest

from tenfold import InputError
from tenfold.toolkit.system.workers import Cancelled, Deadline, Workers, unit_seed
from tests.systems import not_on_windows


@pytest.mark.parametrize("threads", [1, 3])
def test_answers_come_in_order(threads):
    def slow_first(number):
        time.sleep(0.02 if number == 0 else 0)
        return number * number

    assert list(Workers(threads).map(slow_first, range(50))) == [n * n for n in range(50)]


def test_quick_units_stay_on_the_calling_thread_until_one_is_slow(monkeypatch):
    clock = threading.local()
    monkeypatch.setattr(
        "tenfold.toolkit.system.workers.perf_counter", lambda: getattr(clock, "now", 0)
    )

    def work(number):
        if number == 201:
            raise InputError("bad unit")
        if number >= 100:
            clock.now = number
        return threading.current_thread() is threading.main_thread()

    here = []
    with pytest.raises(InputError):
        here.extend(Workers(2).map(work, range(300)))
    assert len(here) == 201
    assert all(here[60:101]) and not any(here[:32] + here[101:])


def test_an_endless_input_is_streamed():
    assert list(itertools.islice(Workers(2).map(abs, itertools.count()), 3)) == [0, 1, 2]


def test_units_before_a_damaged_one_are_answered():
    def units():
        yield from range(3)
        raise InputError("damaged")

    answers = []
    with pytest.raises(InputError):
        answers.extend(Workers(2).map(abs, units()))
    assert answers == [0, 1, 2]


def test_leaving_early_cancels_the_kernels_that_still_run():
    started, ended = threading.Event(), []

    def work(number):
        if number == 0:
            return started.wait(30)
        deadline = Deadline(30)
        started.set()
        while not deadline.has_expired():
            time.sleep(0.001)
        try:
            deadline.raise_if_interrupted()
        except Cancelled:
            ended.append(number)
        return None

    answers = Workers(2).map(work, range(2))
    next(answers)
    answers.close()
    assert ended == [1]


def test_unit_seeds_differ_and_repeat():
    assert len({unit_seed(seed, unit) for seed in range(30) for unit in range(30)}) == 900
    assert unit_seed(1, "chance", 2) == unit_seed(1, "chance", 2)


@not_on_windows("interval timer")
def test_ctrl_c_at_any_moment_leaves_no_worker_stuck():
    script = """import contextlib, itertools, signal
from tenfold.toolkit.system import workers
workers._QUICK_RUN = 10**9
signal.signal(signal.SIGALRM, signal.default_int_handler)
for moment in range(3000):
    with contextlib.closing(workers.Workers(2).map(abs, itertools.count())) as answers:
        list(itertools.islice(answers, 2))
        with contextlib.suppress(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, (50 + moment % 300) / 1e6)
            sum(answers)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
