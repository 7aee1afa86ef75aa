"""What wikis, forums, chats and terminals put round a map. Where it can be helped, no line changes its number."""

import re

from rogue_path.formats.text.lines import has_word

_LINE_END_TAG = r"(?i)(<br\s*/?>|</(p|div)>)[ \t]*\n?"
_TAG = r"(?i)</?(pre|code|p|div|span|tt|nowiki)\b[^<>]{0,200}>|\[/?(code|pre|quote|font)(=[^\[\]\n]{0,40})?\]"
_COLOUR = r"\x1b\[[\d;]*[mGK]"
_QUOTE = r"(?m)(?:^>(?: .*)?(?:\n|\Z)){2,}+"
# Chats let the first row follow the fence, where Markdown has the name of a language.
_FENCED = r"(?m)^```(?P<language>[a-z]\w*\n)?(?P<body>[^`]++)```[ \t]*$"
_LINE_OF_CODE = r"(?m)^`([^`\n]++)`[ \t]*$"
_TABLE = r"(?m)^(?P<header>\|.*\|) *\n\|(?: *:?-+:? *\|)++ *(?P<body>(?:\n\|.*\| *$)++)"


def without_markup(text: str, symbols: str) -> str:
    """Remove colours, tags, quotation marks, fences and table bars. One of the legend's `symbols` is never markup."""
    text = re.sub(_COLOUR, "", text)
    text = re.sub(_TAG, "", re.sub(_LINE_END_TAG, "\n", text)).replace("&nbsp;", " ")
    if ">" in text and ">" not in symbols:
        text = re.sub(_QUOTE, lambda quote: re.sub("(?m)^> ?", "", quote[0]), text)
    if "`" in text and "`" not in symbols:
        text = re.sub(_LINE_OF_CODE, r"\1", re.sub(_FENCED, _without_fences_beside_rows, text))
    return re.sub(_TABLE, _as_separated_cells, text) if "|" in text and "|" not in symbols else text


def _without_fences_beside_rows(fenced: re.Match[str]) -> str:
    """Remove a fence that shares a line with a row. A fence on a line of its own stays, and parts two maps."""
    body = fenced["body"]
    opening = f"```{fenced['language'] or ''}" if fenced["language"] or body.lstrip(" ").startswith("\n") else ""
    return opening + body + ("```" if body.endswith("\n") else "")


def _as_separated_cells(table: re.Match[str]) -> str:
    """Turn a Markdown table into cells between tabs, without its header if that is empty. One of words is a key."""
    if has_word(table["body"]):
        return table[0]
    header = table["header"] if table["header"].strip("| ") else ""
    rows = (header + table["body"]).split("\n")
    return "\n" + "\n".join("\t".join(cell.strip() for cell in row.split("|")[1:-1]) for row in rows)
