"""Which of the cells that a click reaches can click back, for every cell of a map."""

from rogue_path.errors import RoguePathError
from rogue_path.pathfinding._compiled.buffers import zeros
from rogue_path.pathfinding._compiled.masks import Windows
from rogue_path.pathfinding.sweeper import Sweeper, Swept

MAX_LEDGER_BYTES = 1 << 30


class ReturnLedger:
    """Counts, for each cell, how many of the cells that it reaches also reach it.

    It holds a ring of records, one for each recent cell, with a bit for each later cell that it reaches. So it needs a
    band of the map's rows and never the whole map, and sweeps must be added in cell order.
    """

    def __init__(self, model: Sweeper) -> None:
        self._model, self._windows = (model.terrain, model.layout), Windows(model.layout, model.plan.width)
        across, down = model.layout
        later_cells = down * (2 * across + 1) + across
        self._record_bytes = later_cells // 8 + 1
        records = down * model.plan.width + across + 1
        if records * self._record_bytes > MAX_LEDGER_BYTES:
            raise RoguePathError(
                "a one-way survey with so long a range needs over 1 GiB; lower max_distance or crop the map"
            )
        self._ring = zeros("B", records * self._record_bytes)
        self.returns = zeros("i", model.plan.width * model.plan.height)

    def add(self, swept: Swept) -> None:
        if (swept.terrain, swept.layout) != self._model:
            raise ValueError("a ledger takes only sweepers like its model")
        self._windows.place(swept.starts)
        self._windows.count_returns(swept.reached, self.returns, self._ring, self._record_bytes)
