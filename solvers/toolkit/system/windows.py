"""What POSIX gives for nothing and Windows has to be asked for. Import it only there."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"  # which also tells mypy

import _winapi
import ctypes
import msvcrt
import os
import winreg
from ctypes.wintypes import DWORD, HANDLE

_SHARE_READ_WRITE_DELETE = 7
_SET_QUOTA_AND_TERMINATE = 0x101

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
kernel32.CreateFileW.restype = kernel32.CreateJobObjectW.restype = HANDLE


def open_shared(path: str, flags: int) -> int:
    """An `opener` for reading, which leaves others free to rename the file."""
    # Not _winapi's CreateFile, which in older Pythons garbles a name that is not ASCII.
    access = DWORD(_winapi.GENERIC_READ), _SHARE_READ_WRITE_DELETE
    handle = kernel32.CreateFileW(os.fspath(path), *access, None, _winapi.OPEN_EXISTING, 0, None)
    if handle == HANDLE(-1).value:
        raise ctypes.WinError(ctypes.get_last_error())
    return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)


class Job:
    """A process and all that it starts from now on, like a process group."""

    def __init__(self, process_id: int) -> None:
        self._handle = HANDLE(kernel32.CreateJobObjectW(None, None))
        process = _winapi.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process_id)
        kernel32.AssignProcessToJobObject(self._handle, HANDLE(process))
        _winapi.CloseHandle(process)

    def kill(self) -> None:
        kernel32.TerminateJobObject(self._handle, 1)
        kernel32.CloseHandle(self._handle)


def processor_name() -> str:
    place = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"
    with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place) as key:
        return str(winreg.QueryValueEx(key, "ProcessorNameString")[0]).strip()
