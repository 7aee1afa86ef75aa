# Cython ships no types. This tells mypy what the kernel's C types are in Python.
import builtins
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

_T = TypeVar("_T")

int = builtins.int
longlong = builtins.int
size_t = builtins.int
Py_ssize_t = builtins.int
Py_hash_t = builtins.int
ulonglong = builtins.int
bint: TypeAlias = Any
void: TypeAlias = None
compiled: bool

# Element types of buffers
p_const_uchar: TypeAlias = bytes
const: Any
uchar: Any
short: Any
sint: Any
slonglong: Any

class _NoGil:
    def __call__(self, function: _T) -> _T: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *exception: object) -> None: ...

nogil: _NoGil
gil: _NoGil

def typedef(base: Any) -> Any: ...
def declare(kind: type[_T], value: _T = ..., visibility: str = ...) -> _T: ...
def cfunc(function: _T) -> _T: ...
def ccall(function: _T) -> _T: ...
def exceptval(value: builtins.int = ..., *, check: bool = ...) -> Callable[[_T], _T]: ...
def inline(function: _T) -> _T: ...
def cclass(cls: _T) -> _T: ...
def no_gc(cls: _T) -> _T: ...
def final(cls: _T) -> _T: ...
