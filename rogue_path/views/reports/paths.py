"""Short names of files for pictures, which may be published and so must not give away the user's folders."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath


def short_names(paths: Iterable[str]) -> dict[str, str]:
    """Each file's own name, with only as many of its folders as tell it from the others."""
    parts = {path: PurePath(path).parts[bool(PurePath(path).anchor) :] for path in paths}
    endings = Counter(each[start:] for each in set(parts.values()) for start in range(len(each)))

    def shortest(whole: tuple[str, ...]) -> tuple[str, ...]:
        return next((whole[start:] for start in reversed(range(len(whole))) if endings[whole[start:]] == 1), whole)

    return {path: "/".join(shortest(each)) for path, each in parts.items()}
