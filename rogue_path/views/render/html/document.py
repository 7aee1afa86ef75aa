"""The frame of every page."""

import hashlib
import json
import re
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template

from rogue_path.files import SIGNATURE
from rogue_path.views.locale import Language

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return "sha256-" + b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _joined(script: str, seen: set[str]) -> str:
    """A module's source after that of the modules it imports, since a page that fetches nothing cannot import."""
    if script in seen:
        return ""
    seen.add(script)
    source = _asset(f"scripts/{script}")
    imported = "".join(_joined(name, seen) for name in _IMPORT.findall(source))
    return imported + _EXPORT.sub("", _IMPORT.sub("", source))


def document(language: Language, title: str, body: str, kind: str | None) -> bytes:
    """A whole page. `title` is text and `body` is markup. `kind` names the page's script and style sheet, if any.

    The page's policy lets it run that script alone, and fetch nothing.
    """
    style = _asset("styles/page.css") + (_asset(f"styles/{kind}.css") if kind else "")
    script = _joined(f"{kind}.js", set()) if kind else ""
    page = Template(_asset("page.html")).substitute(
        language=language,
        signature=SIGNATURE,
        title=escape(title),
        style=style,
        style_digest=_digest(style),
        script=script,
        script_digest=_digest(script),
        body=f"<noscript><p>{language.say('The map needs JavaScript.')}</p></noscript>\n{body}" if kind else body,
    )
    return page.encode()


def packed(data: bytes) -> str:
    """Bytes as the text that `unpack` in data.js reads."""
    return b64encode(zlib.compress(data)).decode()


def data_element(data: object) -> str:
    return f'<script id="data" type="text/plain">{packed(json.dumps(data, separators=(",", ":")).encode())}</script>'


def filter_box(language: Language) -> str:
    prompt = language.say("Filter by any word")
    return f'<input id="filter" type="search" placeholder="{prompt}" aria-label="{prompt}">'


def warnings(lines: Sequence[str]) -> str:
    return f'<div id="told" role="note">{tags("p", lines)}</div>' if lines else ""


def tags(name: str, texts: Iterable[str]) -> str:
    return "".join(f"<{name}>{escape(text)}</{name}>" for text in texts)
