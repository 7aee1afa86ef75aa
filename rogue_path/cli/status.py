"""Exit statuses, and the one line that an error gets."""

import errno
import sys

from rogue_path.encoding import from_command_line
from rogue_path.errors import OUT_OF_MEMORY, RoguePathError
from rogue_path.views.safe import printable
from rogue_path.wording import ENGLISH, Translator

REFUSED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of a pipe has gone. Windows calls that an invalid argument, as it does a bad file name."""
    is_windows_form = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or is_windows_form


def error_line(error: BaseException, source: str | None = None, translator: Translator = ENGLISH) -> str:
    """Word an error. `source` is the file being worked on, which is named if the error names no file of its own."""
    if isinstance(error, RoguePathError):
        error.source = error.source or source
        return ("" if error.source else "rogue-path: ") + error.for_command_line(translator)
    if isinstance(error, OSError):
        name = "rogue-path" if error.filename is None else error.filename
        return f"{name or repr(name)}: {error.strerror or error}"  # an empty name is shown in quotes
    return f"{source or 'rogue-path'}: {OUT_OF_MEMORY}"


def tell(text: str) -> None:
    print(printable(from_command_line(text)), file=sys.stderr, flush=True)
