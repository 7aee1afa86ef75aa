"""An array saved by numpy. Without a legend it is read as `Grid.from_array` takes it."""

import re
from io import BytesIO
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from rogue_path.errors import MapError, NotAMapError, sentences
from rogue_path.formats.content import Content
from rogue_path.formats.digits import with_assumptions
from rogue_path.formats.editors import values
from rogue_path.formats.reading import Reading
from rogue_path.formats.text.legend import REST, legend_argument, what_is_0
from rogue_path.grid import GAP, Grid, check_size
from rogue_path.wording import phrase

_MOST_UNKNOWN = 1000
_NUMBERS = {1: "wall", 0: "floor", 2: "gap"}
_BOOLEANS = {1: "floor", 0: "wall"}


def read(content: Content) -> Reading:
    numbers, is_boolean = _numbers(content.binary)
    legend = values.read_legend(content.options.legend)
    if not legend and numbers.dtype == np.uint8 and numbers.max() <= GAP:
        return _as_usual(numbers, is_boolean, content)
    named = values.meanings_in(legend, lambda word: int(word) if re.fullmatch(r"-?\d{1,18}", word) else None, numbers)
    if REST in legend:
        return values.reading_of(numbers, named, legend[REST])
    usual = _BOOLEANS if is_boolean else _NUMBERS
    assumed = {number: usual[number] for number in usual if number not in named and number in numbers}
    unknown = numbers[~values.is_among(numbers, assumed | named)]
    if len(np.unique(unknown)) > _MOST_UNKNOWN:
        raise NotAMapError(f"this has over {_MOST_UNKNOWN} different values, so it is no grid of cells; save a map")
    if unknown.size:
        problem = sentences(phrase("{value} has no meaning", value=unknown[0]), values.ask_about(numbers, legend))
        raise MapError(problem) if named else NotAMapError(problem)  # such as the counts that `survey` saves
    if 0 in assumed and "floor" in named.values() and "wall" not in (assumed | named).values():
        raise MapError(what_is_0(values.ask_about(numbers, legend)))
    reading = values.reading_of(numbers, assumed | named, "wall")
    return _with_notes(reading, named, assumed, is_boolean, content)


def _as_usual(numbers: values.Numbers, is_boolean: bool, content: Content) -> Reading:
    """Read an array whose numbers are already the codes of cells, without a pass for each meaning."""
    cells = (numbers ^ np.uint8(1) if is_boolean else numbers).tobytes()
    assumed = {number: meaning for number, meaning in _NUMBERS.items() if number in cells}
    return _with_notes(Reading(Grid(numbers.shape[1], numbers.shape[0], cells)), {}, assumed, is_boolean, content)


def _with_notes(
    reading: Reading, named: values.Meanings, assumed: values.Meanings, is_boolean: bool, content: Content
) -> Reading:
    if is_boolean:
        remedy = phrase(
            "If True is the wall in this map, give {legend}", legend=legend_argument({"1": "wall", "0": "floor"})
        )
        return reading if named else reading._replace(wall_remedy=remedy)
    given, unnamed = ({str(number): meaning for number, meaning in each.items()} for each in (named, assumed))
    return with_assumptions(reading, unnamed, given, is_stated=bool(content.options.format))


def _numbers(data: bytes) -> tuple[values.Numbers, bool]:
    """The array as whole numbers, and whether it was saved as booleans."""
    try:
        array = _array_in(data)
    except MapError:
        raise
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError):
        raise MapError("the .npy file is damaged or cut short; save it again with numpy.save") from None
    if array.dtype.kind == "b":
        return (array.view(np.uint8) != 0).view(np.uint8), True
    with np.errstate(invalid="ignore"):  # a value that a type cannot hold fails the comparison
        for kind in (np.uint8, np.int32):  # bytes make every later pass several times as fast
            numbers: NDArray[Any] = array.astype(kind, copy=False)
            if (numbers == array).all():
                return numbers, False
    if array.dtype.kind == "f":
        raise NotAMapError(f"this {array.dtype} array is not a map: save booleans, or whole numbers")
    return array, False


def _array_in(data: bytes) -> NDArray[Any]:
    """A view of the file's array. Nothing is copied, so a header cannot ask for more memory than the file has."""
    file = BytesIO(data)
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, is_by_columns, dtype = read_header(file)
    if len(shape) != 2 or dtype.kind not in "biuf":
        raise NotAMapError(f"this array has the shape {shape} and holds {dtype}; save a 2-D one of booleans or numbers")
    check_size(shape[1], shape[0])
    return np.ndarray(shape, dtype, data, file.tell(), order="F" if is_by_columns else "C")
