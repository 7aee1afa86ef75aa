"""An array saved by numpy, read as `Grid.from_array` takes it."""

from dataclasses import replace
from io import BytesIO
from tokenize import TokenError

from numpy.lib import format as npy

from rogue_path.errors import MapError, NotAMapError
from rogue_path.formats.content import Content
from rogue_path.formats.text.legend import check_placeholder, parse_legend
from rogue_path.grid import Grid, check_size


def read(content: Content) -> Grid:
    try:
        _check_header(BytesIO(content.binary))
        array = npy.read_array(BytesIO(content.binary), allow_pickle=False)
    except MapError:
        raise
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError):
        raise MapError("the .npy file is damaged or cut short; save it again with numpy.save") from None
    legend = parse_legend(content.options.legend)
    check_placeholder(legend)
    if any(value.lstrip("-").isdecimal() for value in legend):
        raise MapError("a .npy map takes no legend of numbers; save booleans, as in numpy.save(path, array == FLOOR)")
    try:
        grid = Grid.from_array(array)
    except MapError as error:
        raise NotAMapError(error.problem) from None  # such as the counts that `survey` saves
    if array.dtype.kind == "b":
        return replace(grid, wall_remedy="If True is the wall in this map, save ~array")
    return replace(grid, wall_remedy="If 1 is the floor in this map, save array == 1")


def _check_header(file: BytesIO) -> None:
    """Before numpy sets aside as much memory as the header asks for."""
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if len(shape) != 2 or dtype.kind not in "biuf":
        raise NotAMapError(f"this array has the shape {shape} and holds {dtype}; save a 2-D one of booleans or numbers")
    check_size(shape[1], shape[0])
