"""Exit statuses, and the one line that an error gets."""

import sys

from rogue_path.encoding import from_command_line
from rogue_path.errors import OUT_OF_MEMORY, RoguePathError
from rogue_path.views.safe import printable
from rogue_path.wording import ENGLISH, Translator

REFUSED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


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
