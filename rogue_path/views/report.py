"""What a result offers to every medium: its text, its records and its scenes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from rogue_path.grid import Grid
    from rogue_path.pathfinding.searcher import Routes
    from rogue_path.views.display import Display
    from rogue_path.views.locale import Language
    from rogue_path.views.scene.blocks import Block, Panels, Scene
    from rogue_path.views.scene.listing import Listing

Record = Mapping[str, object]
"""One line of JSON, or one row of a table."""


def attributes(result: object, *names: str) -> dict[str, object]:
    """The fields of a record that have the same names and values as the attributes of the library's result."""
    return {name: getattr(result, name) for name in names}


class RecordRun:
    """Many records of one map. Two records of the same kind differ only in their `points`, `paths` and `numbers`.

    Each of these three maps a key of the records to its value in every record. Points and paths are cell numbers.
    """

    def __init__(
        self,
        grid: Grid,
        record_at: Callable[[int], Record],
        kinds: Iterable[Hashable],
        points: Mapping[str, Sequence[int]],
        paths: Mapping[str, Routes],
        numbers: Mapping[str, Sequence[float | None]],
    ) -> None:
        self.grid, self.record_at, self.kinds = grid, record_at, kinds
        self.points, self.paths, self.numbers = points, paths, numbers


class Picture(Enum):
    STILL = auto()
    ANIMATION = auto()
    SLIDES = auto()
    """Frames that only a page plays."""
    LISTING = auto()


class Report(ABC):
    """One result in every form that it can take. Only the form that is asked for is ever made."""

    pictures: ClassVar[tuple[Picture, ...]] = ()
    """The kinds of picture that the report has, with the one that suits it best first."""
    frame_milliseconds: ClassVar[int] = 0
    """How long each frame of a short animation lasts."""
    exports: ClassVar[tuple[str, ...]] = ()
    """The extensions of the data files that `export` makes."""
    has_rows: ClassVar[bool] = False
    own_formats: ClassVar[tuple[str, ...]] = ()
    """The further values of `--format`, which `lines_in` writes."""
    is_the_map: ClassVar[bool] = False
    """True if the result is the map itself: no rules bear on it, and a crop cuts it in every form."""

    @abstractmethod
    def text(self, display: Display) -> Iterable[Block]: ...

    @abstractmethod
    def records(self) -> Iterable[Record | RecordRun]: ...

    def rows(self) -> Iterable[Record]:
        """Records with one plain value a column, for a report that `has_rows`."""
        raise NotImplementedError

    def lines_in(self, format: str) -> Iterable[str]:
        raise NotImplementedError

    def still(self, language: Language) -> Scene | Panels:
        raise NotImplementedError

    def animation(self, language: Language) -> Iterable[Scene]:
        """The frames of a GIF. They are made one at a time, and making a frame may spoil the one before it."""
        raise NotImplementedError

    def slides(self, language: Language) -> Iterable[Scene | Panels] | None:
        """The frames for a page, which can take more than a GIF, and panels too. With None the page shows `still`."""
        return self.animation(language) if Picture.ANIMATION in self.pictures else None

    def listing(self, language: Language) -> Listing:
        raise NotImplementedError

    def export(self, extension: str, language: Language) -> bytes:
        raise NotImplementedError
