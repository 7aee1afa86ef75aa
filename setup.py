"""Builds the compiled modules and the catalogues of translations. All else about the package is in pyproject.toml."""

import os
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildForSpeed(build_ext):
    def build_extensions(self) -> None:
        # Microsoft's compiler is asked for speed already, and does not know these flags.
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                extension.extra_compile_args = ["-O3", "-g0"]
        super().build_extensions()


def is_for_cython(source: Path) -> bool:
    return source.suffix in (".py", ".pyx") and source.read_bytes().startswith(b"# cython: ")


def compile_catalogues() -> None:
    for source in Path("rogue_path").rglob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as binary:
            write_mo(binary, read_po(text, abort_invalid=True))


compile_catalogues()
setup(
    # Optional: without a C compiler the same files are installed and run interpreted.
    ext_modules=[
        Extension(".".join(source.with_suffix("").parts), [source.as_posix()], optional=True)
        for source in sorted(filter(is_for_cython, Path("rogue_path").rglob("*.py*")))
    ],
    cmdclass={"build_ext": BuildForSpeed},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
