"""The name of this machine's processor."""

import contextlib
import platform
import re
import subprocess
import sys
from pathlib import Path


def processor_name() -> str:
    with contextlib.suppress(OSError, subprocess.CalledProcessError):
        if sys.platform == "win32":
            from tenfold.toolkit.system import windows

            return windows.processor_name()
        if sys.platform == "darwin":
            command = ["sysctl", "-n", "machdep.cpu.brand_string"]
            return subprocess.check_output(command, text=True).strip()
        if found := re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.M):
            return found[1].strip()
    return platform.processor() or platform.machine()
