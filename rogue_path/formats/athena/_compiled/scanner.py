"""Part of the loader and of the engine: passing over the blanks, comments, strings and braces of a script.

The text is read only through `byte_at` and `cut`, which check the bounds.
"""

from typing import Any

import cython
from cython import longlong as Index


@cython.cclass
class Scanner:
    text: bytes
    view: cython.p_const_uchar
    size: Index
    at: Index
    line: Index
    encoding: Any

    def __init__(self, text: bytes, line: Index, encoding: str | None) -> None:
        self.text = text
        self.view = text
        self.size, self.at, self.line, self.encoding = len(text), 0, line, encoding

    @cython.final
    @cython.cfunc
    def end_of_braces(self, start: Index) -> Index:
        """The offset just after the brace that closes the one at `start`, or -1 if a brace or quote stays open."""
        depth: Index = 0
        self.at = start
        while byte := self.next_byte():
            if byte == ord('"'):
                if not self.pass_string():
                    break
                continue
            self.at += 1
            if byte == ord("{"):
                depth += 1
            elif byte == ord("}"):
                depth -= 1
                if depth == 0:
                    return self.at
        return -1

    @cython.final
    @cython.cfunc
    def decoded(self, start: Index, end: Index) -> str:
        """Decode a part of the text. With no encoding, bytes that are not UTF-8 become distinct surrogates."""
        if self.encoding:
            return self.cut(start, end).decode(self.encoding, "replace")
        end = min(end, self.size)
        return self.view[start:end].decode("utf-8", "surrogateescape") if 0 <= start < end else ""

    @cython.final
    @cython.cfunc
    @cython.exceptval(check=False)
    def pass_string(self) -> cython.bint:
        """Pass over the string that begins here, and say whether it is closed on its line."""
        at: Index = self.at + 1
        byte: cython.int = self.byte_at(at)
        while byte != ord('"') and byte != ord("\n") and byte:
            # After a byte above 0x7e, a backslash is the second half of a wide character and escapes nothing.
            if byte == ord("\\") and self.view[at - 1] <= 0x7E and self.byte_at(at + 1) != ord("\n"):
                at += 1
            at += 1
            byte = self.byte_at(at)
        self.at = at + (byte == ord('"'))
        return byte == ord('"')

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def next_byte(self) -> cython.int:
        """Pass over blanks and comments, and give the byte that follows them, or 0 at the end."""
        while True:
            byte: cython.int = self.byte_at(self.at)
            if self.is_at_comment():
                self.pass_comment()
            elif 0 < byte <= ord(" "):
                self.line += byte == ord("\n")
                self.at += 1
            else:
                return byte

    @cython.final
    @cython.cfunc
    @cython.exceptval(check=False)
    def pass_comment(self) -> cython.void:
        if self.byte_at(self.at + 1) == ord("/"):
            self.skip_rest_of_line()
            return
        at: Index = self.at + 2
        while at < self.size and not (self.byte_at(at) == ord("*") and self.byte_at(at + 1) == ord("/")):
            self.line += self.byte_at(at) == ord("\n")
            at += 1
        self.at = at + 2

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def is_at_comment(self) -> cython.bint:
        return self.byte_at(self.at) == ord("/") and self.byte_at(self.at + 1) in b"/*"

    @cython.final
    @cython.cfunc
    @cython.exceptval(check=False)
    def skip_rest_of_line(self) -> cython.void:
        at: Index = self.at
        while at < self.size and self.byte_at(at) != ord("\n"):
            at += 1
        self.at = at

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def byte_at(self, at: Index) -> cython.int:
        return self.view[at] if at < self.size else 0

    @cython.final
    @cython.cfunc
    @cython.inline
    def cut(self, start: Index, end: Index) -> bytes:
        end = min(end, self.size)
        return self.view[start:end] if 0 <= start < end else b""
