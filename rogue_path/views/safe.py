"""Users' text, such as file names, kept as text wherever it is shown."""


def printable(text: str) -> str:
    """The text with its tabs, line ends, escape codes and undecodable bytes written as visible escapes."""
    if text.isprintable():
        return text
    return "".join(symbol if symbol.isprintable() or symbol == "\u3000" else ascii(symbol)[1:-1] for symbol in text)


def spreadsheet_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
