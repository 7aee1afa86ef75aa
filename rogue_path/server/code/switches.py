"""The NPCs and warps that scripts hide, disable or move."""

import re
from collections import defaultdict
from enum import Enum, auto
from functools import cache

from rogue_path.formats.athena.calls import Argument, Expression


class Switch(Enum):
    OFF = auto()
    """It neither shows nor fires."""
    HIDDEN = auto()
    MOVED = auto()


SWITCHES = {
    **dict.fromkeys(("disablenpc", "unloadnpc", "cloakonnpc"), Switch.OFF),
    **dict.fromkeys(("hideonnpc", "cloakonnpcself", "setnpcdisplay"), Switch.HIDDEN),
    **dict.fromkeys(("movenpc", "npcwalkto"), Switch.MOVED),
}

_OWN_NAME = re.compile(r"strnpcinfo\s*\(\s*(?:0|3|NPC_NAME|NPC_NAME_UNIQUE)\s*\)")
_LITERAL_PART = re.compile(r'"([^"]*)"')
_BEGINS_WITH_A_LITERAL = re.compile(r'(?:instance_npcname|[\s(])*+"')
_ONE_NAME = re.compile(r'instance_npcname\s*\(\s*"([^"]*)"\s*(?:,[^"]*)?\)')


def may_be_its_own_name(argument: Argument | None) -> bool:
    """Of the NPC that runs the command. A variable may hold that, too."""
    if isinstance(argument, Expression):
        return bool(_OWN_NAME.search(argument.text)) or '"' not in argument.text
    return not isinstance(argument, str) or not argument


class Switches:
    def __init__(self) -> None:
        self._names: defaultdict[Switch, set[str]] = defaultdict(set)
        self._parts: defaultdict[Switch, set[tuple[str, ...]]] = defaultdict(set)
        """The literal parts of each name that is put together, as in "Door#" + .@n. The first begins it."""
        self._pattern = cache(self._compile)

    def add(self, switch: Switch, argument: Argument) -> None:
        if isinstance(argument, str):
            self._names[switch].add(argument)
        elif isinstance(argument, Expression):
            if whole := _ONE_NAME.fullmatch(argument.text):
                self._names[switch].add(whole[1])
            elif "".join(parts := _LITERAL_PART.findall(argument.text)).strip("#_ "):
                self._parts[switch].add(tuple(parts if _BEGINS_WITH_A_LITERAL.match(argument.text) else ["", *parts]))

    def may_name(self, switch: Switch, name: str) -> bool:
        """Ask only once all have been added."""
        return name in self._names[switch] or bool(self._pattern(switch).match(name))

    def _compile(self, switch: Switch) -> re.Pattern[str]:
        patterns = (
            re.escape(first) + "".join(f"(?>.*?{re.escape(part)})" for part in later)
            for first, *later in self._parts[switch]
        )
        return re.compile("|".join(["(?!)", *patterns]))
