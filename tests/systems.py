"""Running and stopping programs, which Windows does in its own ways."""

import contextlib
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"
# The exit status after `Popen.kill`.
KILLED = 1 if WINDOWS else -9

# Windows sends Ctrl-C only to a whole console, pytest included. There it arrives on a thread of
# its own, as it does from this one.
_AWAITING_CTRL_C = """import os, runpy, signal, sys, threading, time
def wait(trigger):
    while not os.path.exists(trigger):
        time.sleep(0.02)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=wait, args=[sys.argv.pop(1)], daemon=True).start()
runpy.run_module("tenfold.cli", run_name="__main__")"""


def not_on_windows(lacking):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {lacking}")


@contextlib.contextmanager
def interruptible(*arguments, **options):
    """Run `tenfold`. Give its process, and a function that presses Ctrl-C."""
    with tempfile.TemporaryDirectory() as folder:
        trigger = Path(folder, "ctrl-c")
        start = ["-c", _AWAITING_CTRL_C, trigger] if WINDOWS else ["-m", "tenfold.cli"]
        with subprocess.Popen([sys.executable, *start, *arguments], **options) as process:
            try:
                yield (
                    process,
                    trigger.touch if WINDOWS else lambda: process.send_signal(signal.SIGINT),
                )
            finally:
                process.kill()


def python_program(folder, source):
    """Return a wrapper script that runs `source`, as people wrap their engines."""
    script, wrapper = folder / "engine.py", folder / ("engine.bat" if WINDOWS else "engine")
    script.write_text(source)
    command = f'"{sys.executable}" "{script}"'
    wrapper.write_text(f"@{command}\n" if WINDOWS else f"#!/bin/sh\n{command}\n")
    wrapper.chmod(0o755)
    return wrapper
