"""The Cython build. Metadata is in pyproject.toml; docs/architecture.md explains the layout.

pip builds the portable vector path and this CPU's best, and other tools build every path;
TENFOLD_PATHS=all or TENFOLD_PATHS=best says which. TENFOLD_BUILD=chess.kernel_avx2,deadline builds
only the extensions whose names contain one of those words. TENFOLD_SANITIZE=1 builds with
AddressSanitizer, UBSan and Cython's bounds checks; with TENFOLD_SIMD, just that vector path.
"""

import contextlib
import gc
import hashlib
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError, PlatformError

FOLDERS = {"tenfold": "solvers", "tenfold._core": "src/_core", "tenfold.cli": "cli"}
CORE = Path(FOLDERS["tenfold._core"])
RUNTIME = CORE / "runtime.pyx"
WINDOWS = sys.platform == "win32"
TREE = Path("build/copied-tree" if WINDOWS else "build/tree")
SANITIZE = os.environ.get("TENFOLD_SANITIZE") == "1"
GENERATED = Path("build/sanitized-c" if SANITIZE else "build/c")

# A kernel that holds this line is compiled once for each vector path.
VECTOR_MARK = "# tenfold: vector paths"
AVX2 = ["-mavx2", "-mfma", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
COMPILE = ["-Og", "-g1", *SANITIZERS] if SANITIZE else ["-O3", "-g0", "-fno-math-errno"]
# For the portable path beside this CPU's own: it runs only if forced, or on another machine.
SPARE = [] if SANITIZE else ["-O1", "-ftree-vectorize"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": SANITIZE,
    "initializedcheck": SANITIZE,
    "wraparound": False,
    "cdivision": True,
    "binding": False,
    "auto_pickle": False,
    "emit_code_comments": False,
}


def windows_toolchain():
    return runpy.run_path(str(Path(__file__).with_name("setup_windows.py")))["Toolchain"]()


def target_paths(target: str) -> dict[str, list[str]]:
    """Return the compiler flags of each vector path of a platform or of ARCHFLAGS, worst first."""
    has_x86 = bool(re.search("x86_64|amd64|universal", target))
    has_arm = bool(re.search("aarch64|arm64|universal2", target))
    paths = {"portable": ["-DTENFOLD_PORTABLE"]}
    if has_x86:
        # One run of Apple's compiler makes both halves of a universal binary.
        prefix = ["-Xarch_x86_64"] if has_arm else []
        for name, flags in (("avx2", AVX2), ("avx512", AVX512)):
            paths[name] = [word for flag in flags for word in (*prefix, flag)]
    return paths | ({"neon": []} if has_arm else {})


def best_path() -> str | None:
    """Ask the compiler what this CPU runs. Return None if it cannot tell."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    try:
        compiler = windows_toolchain().compiler if WINDOWS else compiler
        asked = [*compiler, "-march=native", "-dM", "-E", "-"]
        macros = subprocess.run(asked, input="", capture_output=True, text=True, check=True).stdout
    except (OSError, PlatformError, subprocess.CalledProcessError):
        return None
    for name, flags in (("avx512", AVX512), ("avx2", AVX2)):
        if all(f"__{flag.removeprefix('-m').upper()}__ " in macros for flag in flags):
            return name
    return "neon" if "__aarch64__ " in macros else "portable"


def vector_paths() -> dict[str, list[str]]:
    paths = target_paths(os.environ.get("ARCHFLAGS") or sysconfig.get_platform())
    if SANITIZE and (only := os.environ.get("TENFOLD_SIMD")):
        return {only: paths[only]}
    by_pip = "PIP_BUILD_TRACKER" in os.environ and "CIBUILDWHEEL" not in os.environ
    wanted = os.environ.get("TENFOLD_PATHS") or ("best" if by_pip else "all")
    if wanted == "best" and (best := best_path()) in paths:
        return {"portable": [*paths["portable"], *SPARE], best: paths[best]}
    return paths


def lay_link_tree() -> None:
    """Show the three source folders as one `tenfold`, for Cython and mypy."""
    package = TREE / "tenfold"
    if WINDOWS:  # where making a link takes a privilege, so Cython gets a copy of its part
        shutil.rmtree(package, ignore_errors=True)
        shutil.copytree(CORE, package / "_core", ignore=shutil.ignore_patterns("*.pyd", "*.so"))
        (package / "__init__.py").touch()
        return
    package.mkdir(parents=True, exist_ok=True)
    for link in package.iterdir():
        if not link.exists():
            link.unlink(missing_ok=True)
    for target in [*Path("solvers").iterdir(), CORE, Path("cli")]:
        with contextlib.suppress(FileExistsError):
            (package / target.name).symlink_to(os.path.relpath(target, package))


def packages() -> list[str]:
    return [
        ".".join([package, *marker.parent.relative_to(folder).parts])
        for package, folder in FOLDERS.items()
        for marker in sorted(Path(folder).rglob("__init__.py"))
    ]


def module_name(source: Path) -> str:
    return ".".join(["tenfold._core", *source.relative_to(CORE).with_suffix("").parts])


def extensions() -> list[Extension]:
    wanted = os.environ.get("TENFOLD_BUILD", "").split(",")
    found, paths = [], vector_paths()
    for source in sorted(CORE.rglob("*.pyx")):
        variants: dict[str, list[str]] = {"": []}
        if source == RUNTIME and not SANITIZE:
            variants = {"": ["-O2"]}
        elif VECTOR_MARK in source.read_text(encoding="utf-8"):
            variants = {f"_{path}": flags for path, flags in paths.items()}
        found += [
            Extension(
                module_name(source) + suffix,
                [source.as_posix()],
                include_dirs=[str(CORE), str(source.parent)],
                extra_compile_args=[*COMPILE, *flags],
                extra_link_args=SANITIZERS if SANITIZE else [],
            )
            for suffix, flags in variants.items()
        ]
    return [extension for extension in found if any(word in extension.name for word in wanted)]


def digest(source: Path, *more: object) -> str:
    """Sum up all that a kernel is made from. Dates would not do: pip installs Cython anew."""
    from Cython import __version__

    files = sorted(
        path
        for path in {*CORE.iterdir(), *source.parent.iterdir()}
        if path.suffix in (".pxd", ".pxi", ".h") or path == source
    )
    made_from = repr(
        (__version__, DIRECTIVES, RUNTIME.name, [path.read_bytes() for path in files], more)
    )
    return hashlib.sha256(made_from.encode()).hexdigest()


def is_current(product: Path, stamp: Path, wanted: str) -> bool:
    return product.exists() and stamp.exists() and stamp.read_text() == wanted


def translated(source: Path) -> Path:
    """Return a kernel's C file. Cython runs in this process: its start costs more than a kernel."""
    code = GENERATED / source.relative_to(CORE).with_suffix(".c")
    stamp, wanted = code.with_suffix(".stamp"), digest(source)
    if is_current(code, stamp, wanted):
        return code
    from Cython.Build.SharedModule import generate_shared_module
    from Cython.Compiler.Main import CompilationOptions, compile_single, default_options

    code.parent.mkdir(parents=True, exist_ok=True)
    stamp.unlink(missing_ok=True)
    options = CompilationOptions(
        default_options, include_path=[str(TREE)], compiler_directives=dict(DIRECTIVES)
    )
    if source == RUNTIME:
        options.shared_c_file_path, options.module_name = str(code), module_name(RUNTIME)
        failed, _ = generate_shared_module(options)
    else:
        options.output_file, options.shared_utility_qualified_name = str(code), module_name(RUNTIME)
        in_tree = TREE / "tenfold/_core" / source.relative_to(CORE)
        failed = compile_single(str(in_tree), options, module_name(source)).num_errors
    if failed:
        raise CompileError(f"Cython cannot translate {source}")
    stamp.write_text(wanted)
    return code


def renamed(code: Path, name: str) -> Path:
    """Return a C file that is `code` under another module name."""
    wrapper = code.with_stem(name)
    if not wrapper.exists():
        wrapper.write_text(f'#define PyInit_{code.stem} PyInit_{name}\n#include "{code.name}"\n')
    return wrapper


class BuildLibrary(build_py):
    """Leaves out of the wheel what an earlier build made and this one does not."""

    def run(self) -> None:
        kernels = self.get_finalized_command("build_ext")
        wanted = {Path(kernels.get_ext_fullpath(each.name)) for each in kernels.extensions}
        for path in Path(self.build_lib, "tenfold").rglob("*.*"):
            if path.is_file() and path not in wanted:
                path.unlink()
        super().run()


class BuildKernels(build_ext):
    """Translates each kernel once, compiles on every core, and keeps what is still current."""

    def build_extensions(self) -> None:
        self.force = True
        gc.disable()  # Cython would spend a third of its time on looking for garbage
        if WINDOWS:
            self._toolchain = windows_toolchain()
            self._toolchain.make_import_libraries(Path(self.build_temp))
        pool, jobs = ThreadPoolExecutor(self.parallel or os.cpu_count()), []
        try:
            for extension in sorted(self.extensions, key=self._size, reverse=True):
                source = Path(extension.sources[0])
                stamp = Path(self.build_temp, f"{extension.name}.stamp")
                compiler = getattr(self.compiler, "compiler_so", None)
                wanted = digest(source, compiler, extension.extra_compile_args)
                if not is_current(Path(self.get_ext_fullpath(extension.name)), stamp, wanted):
                    stamp.unlink(missing_ok=True)
                    name = extension.name.rpartition(".")[2]
                    extension.sources = [str(renamed(translated(source), name))]
                    jobs.append(pool.submit(self._compile, extension, stamp, wanted))
            for job in jobs:
                job.result()
        finally:
            pool.shutdown(cancel_futures=True)

    @staticmethod
    def _size(extension: Extension) -> float:
        """The largest go first, so that the cores finish together."""
        source = Path(extension.sources[0])
        if source == RUNTIME:  # quick to translate and slow to compile, so no core starts idle
            return float("inf")
        files = [source] if source.parent == CORE else source.parent.glob("*.p[xy][dix]")
        return sum(path.stat().st_size for path in files)

    def _compile(self, extension: Extension, stamp: Path, wanted: str) -> None:
        if WINDOWS:
            product = Path(self.get_ext_fullpath(extension.name))
            self._toolchain.build(extension, product, Path(self.build_temp))
        else:
            self.build_extension(extension)
        stamp.write_text(wanted)


if __name__ == "__main__":
    lay_link_tree()
    setup(
        package_dir=FOLDERS,
        packages=packages(),
        ext_modules=extensions(),
        cmdclass={"build_py": BuildLibrary, "build_ext": BuildKernels},
    )
