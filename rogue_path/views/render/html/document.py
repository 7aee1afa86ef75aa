"""The frame of every page."""

import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template

from rogue_path.views.locale import Language
from rogue_path.views.render import SIGNATURE


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return "sha256-" + b64encode(hashlib.sha256(source.encode()).digest()).decode()


def document(language: Language, title: str, body: str, scripts: Sequence[str]) -> bytes:
    """`title` is text and `body` markup. The page's policy lets it run these scripts alone, and fetch nothing."""
    style, script = _asset("page.css"), "\n".join(map(_asset, scripts))
    page = Template(_asset("page.html")).substitute(
        language=language,
        signature=SIGNATURE,
        title=escape(title),
        style=style,
        style_digest=_digest(style),
        script=script,
        script_digest=_digest(script),
        body=body,
    )
    return page.encode()


def packed(data: bytes) -> str:
    """For `unpack` in common.js."""
    return b64encode(zlib.compress(data)).decode()


def data_element(data: object) -> str:
    return f'<script id="data" type="text/plain">{packed(json.dumps(data, separators=(",", ":")).encode())}</script>'


def tags(name: str, texts: Iterable[str]) -> str:
    return "".join(f"<{name}>{escape(text)}</{name}>" for text in texts)
