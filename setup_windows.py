"""Compiling on Windows, with the Clang and LLD inside the `ziglang` package. setup.py uses it.

The kernels need GCC's vector types, which Microsoft's compiler lacks, and MinGW's GCC misaligns
the AVX registers that it spills. `zig cc` would first spend minutes on building MinGW's start-up
library. A kernel needs none of that, so it is linked to nothing but Python and the system's DLLs.
"""

import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension
from setuptools.errors import CompileError, PlatformError

# Clang calls MinGW's name for the routine that touches each page of a large stack frame.
STACK_PROBE = "LIBRARY ntdll.dll\nEXPORTS\n___chkstk_ms == __chkstk\n"


def run(*command: str | Path) -> None:
    if subprocess.call(command):
        raise CompileError(f"this failed: {subprocess.list2cmdline(command)}")


class Toolchain:
    def __init__(self) -> None:
        if sysconfig.get_platform() != "win-amd64":
            raise PlatformError("on Windows, Tenfold needs a 64-bit (x86-64) Python")
        if not (package := find_spec("ziglang")):
            raise PlatformError("there is no compiler; install the ziglang of pyproject.toml")
        folder = Path(package.origin).parent
        self._zig, self._mingw = folder / "zig.exe", folder / "lib/libc/mingw"
        self._headers = [folder / "lib/include", folder / "lib/libc/include/any-windows-any"]
        self._libraries = [
            Path(sys.base_prefix, "libs", "python{}{}.lib".format(*sys.version_info))
        ]
        self.compiler = [str(self._zig), "clang", "--target=x86_64-windows-gnu", "-nostdinc"]

    def make_import_libraries(self, folder: Path) -> None:
        """Make what the linker needs to call the C library and the system."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "ntdll.def").write_text(STACK_PROBE)
        for name in ("ucrtbase", "kernel32"):
            template = self._mingw / f"lib-common/{name}.def.in"
            expand = ["-E", "-P", "-w", "-xc", f"-I{self._mingw / 'def-include'}"]
            run(*self.compiler, *expand, template, "-o", folder / f"{name}.def")
        for name in ("ucrtbase", "kernel32", "ntdll"):
            exports, library = folder / f"{name}.def", folder / f"{name}.lib"
            run(self._zig, "dlltool", "-m", "i386:x86-64", "-d", exports, "-l", library)
            self._libraries.append(library)

    def build(self, extension: Extension, product: Path, folder: Path) -> None:
        compiled = folder / f"{extension.name}.obj"
        flags = [
            "-DMS_WIN64=",
            "-DNDEBUG",
            "-D_UCRT",
            "-fwrapv",
            "-w",
            *extension.extra_compile_args,
        ]
        flags += [f"-I{path}" for path in (*extension.include_dirs, sysconfig.get_path("include"))]
        flags += [f"-isystem{path}" for path in self._headers]
        run(*self.compiler, *flags, "-c", *extension.sources, "-o", compiled)
        product.parent.mkdir(parents=True, exist_ok=True)
        linking = ["-lldmingw", "-dll", "-noentry", "-noimplib", "-auto-import:no"]
        # The one function of MinGW's library that Cython calls, for a fatal error's message.
        linking.append("-alternatename:vsnprintf=PyOS_vsnprintf")
        run(self._zig, "lld-link", *linking, f"-out:{product}", compiled, *self._libraries)
