"""A server's maps as they stand once it has started, each with what its scripts put on it."""

from collections import defaultdict
from functools import cached_property, partial
from threading import Lock

from rogue_path.account import Account
from rogue_path.formats.atlas import Atlas, NotedAtlas
from rogue_path.formats.reading import Reading
from rogue_path.server.checkout import Checkout
from rogue_path.server.map_list import MapList
from rogue_path.server.script_files import ScriptFiles, collector_paused
from rogue_path.server.scripts import NO_MAP, Scripts
from rogue_path.server.startup import UNSURE_CELLS, Startup
from rogue_path.server.statements import Npc, Warp

_MAPS_READ_SINGLY = 2
"""For more maps than this, loading every script once is quicker than picking the scripts of each."""
_TOLD_WITH_A_MAP = ("unread", "reads_client", "unmodelled_setting", "too_long_to_follow")


def started_atlas(checkout: Checkout) -> Atlas:
    """No script is read until a map is. A folder that has only the caches has its maps as they are stored."""
    if not checkout.files.has("npc"):
        return checkout.atlas
    maps = _StartedMaps(checkout)
    return NotedAtlas({name: partial(maps.read, name) for name in checkout.atlas.maps}, checkout.atlas.faults)


class _StartedScripts:
    def __init__(self, checkout: Checkout, scripts: Scripts) -> None:
        self.startup = Startup(checkout, scripts)
        self.warps: defaultdict[str, list[Warp]] = defaultdict(list)
        self.npcs: defaultdict[str, list[Npc]] = defaultdict(list)
        for warp in scripts.warps:
            self.warps[warp.map].append(warp)
        for npc in scripts.npcs:
            self.npcs[npc.map].append(npc)
        scripts.code.texts.clear()


class _StartedMaps:
    def __init__(self, checkout: Checkout) -> None:
        self._checkout, self._lock = checkout, Lock()
        self._maps_read = 0
        self._whole: _StartedScripts | None = None
        self._told: set[object] = set()

    def read(self, name: str) -> Reading:
        stored = self._checkout.atlas.maps[name]()
        with self._lock:
            scripts = self._scripts_about(name)
            account = Account()
            for omission in self._checkout.files.account:
                if omission.reason.name in _TOLD_WITH_A_MAP and omission not in self._told:
                    account.enter(*omission)
                    self._told.add(omission)
        for place in scripts.startup.unsure_on(name):
            account.enter(UNSURE_CELLS, *place)
        grid = scripts.startup.started(name, stored, scripts.warps.get(name, []), scripts.npcs.get(name, []))
        return Reading(grid, tuple(account.summary()))

    def _scripts_about(self, name: str) -> _StartedScripts:
        self._maps_read += 1
        if self._whole:
            return self._whole
        with collector_paused():
            if self._maps_read <= _MAPS_READ_SINGLY:
                return _StartedScripts(self._checkout, self._files.load_about(name, follows_commands=False))
            self._files.forget_texts()
            self._whole = _StartedScripts(self._checkout, self._files.load_all(only_on=NO_MAP))
        return self._whole

    @cached_property
    def _files(self) -> ScriptFiles:
        return ScriptFiles(self._checkout, MapList(self._checkout))
