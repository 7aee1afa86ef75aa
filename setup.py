"""Builds the compiled modules and the catalogues of translations. All else about the package is in pyproject.toml.

The modules are compiled by the machine's C compiler. Without one, the build asks for `ziglang`, a C compiler that
installs as a Python package. If that cannot be had either, the same files are installed and run interpreted.
"""

import os
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

FOR_SPEED = ["-O3", "-g0"]


def has_own_compiler() -> bool:
    """Whether setuptools can build a module here. A compiler that exists may still lack its headers or its linker."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <stdlib.h>\nvoid *PyInit_probe(void) { return malloc(1); }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        command.ensure_finalized()
        try:
            command.run()
        except (BaseError, CCompilerError, OSError):
            return False
    return True


def can_fetch_zig() -> bool:
    """Whether the index has `ziglang` for this machine. An installer gives up if a build requirement is missing."""
    # pip hides itself from a build through PYTHONPATH.
    outside_the_build = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    question = [sys.executable, "-m", "pip", "index", "versions", "--only-binary=:all:", "--retries=1", "ziglang"]
    answer = subprocess.run(question, env=outside_the_build, capture_output=True)
    return b"No matching distribution" not in answer.stderr


def needs_zig() -> bool:
    has_python_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return has_python_headers and not has_own_compiler() and bool(find_spec("ziglang") or can_fetch_zig())


class BuildWithOwnCompiler(build_ext):
    def build_extensions(self) -> None:
        # Microsoft's compiler is asked for speed already, and does not know these flags.
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                extension.extra_compile_args = FOR_SPEED
        super().build_extensions()


class BuildWithZig(build_ext):
    def build_extension(self, extension: Extension) -> None:
        (translated,) = cythonize([extension])
        target = Path(self.get_ext_fullpath(extension.name))
        # On Windows the linker leaves other files beside a module, so it is built apart from the package.
        built = Path(self.build_temp, extension.name, target.name)
        for path in (built, target):
            path.parent.mkdir(parents=True, exist_ok=True)
        os.environ.setdefault("ZIG_GLOBAL_CACHE_DIR", os.path.abspath(self.build_temp))
        # Zig would use every instruction of this processor, but the module may be copied to another.
        flags = [*FOR_SPEED, "-shared", "-fPIC", "-fwrapv", "-DNDEBUG", "-w", "-mcpu=baseline"]
        flags += [f"-I{folder}" for folder in self.include_dirs]
        self.spawn([sys.executable, "-m", "ziglang", "cc", *flags, *translated.sources, *python_link(), f"-o{built}"])
        self.copy_file(str(built), str(target))


def python_link() -> list[str]:
    """The linker's arguments by which a module finds the functions of Python."""
    if sys.platform == "win32":
        version = sysconfig.get_config_var("py_version_nodot") + (sysconfig.get_config_var("abi_thread") or "")
        word_size = ["-DMS_WIN64"] if sys.maxsize > 2**32 else []
        return [*word_size, os.path.join(sys.base_prefix, "libs", f"python{version}.lib")]
    return ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []


def is_for_cython(source: Path) -> bool:
    return source.suffix in (".py", ".pyx") and source.read_bytes().startswith(b"# cython: ")


def compile_catalogues() -> None:
    for source in Path("rogue_path").rglob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as binary:
            write_mo(binary, read_po(text, abort_invalid=True))


compile_catalogues()
uses_zig = needs_zig()
setup(
    # The example maps are installed inside the package, so that the help's examples run from any folder.
    packages=[*find_packages(include=["rogue_path*"]), "rogue_path.maps"],
    package_dir={"rogue_path": "rogue_path", "rogue_path.maps": "maps"},
    setup_requires=["ziglang>=0.13"] if uses_zig else [],
    ext_modules=[
        Extension(".".join(source.with_suffix("").parts), [source.as_posix()], optional=True)
        for source in sorted(filter(is_for_cython, Path("rogue_path").rglob("*.py*")))
    ],
    cmdclass={"build_ext": BuildWithZig if uses_zig else BuildWithOwnCompiler},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
