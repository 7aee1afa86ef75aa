"""Reading a text's maps, or its error."""

import re
import shlex

import pytest

from rogue_path.errors import RoguePathError
from rogue_path.formats import registry
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import ReadOptions


def maps_in(data, legend=None):
    held = registry.read(data, ReadOptions(legend))
    return [opener() for opener in held.maps.values()] if isinstance(held, Atlas) else [held]


def error_of(data, legend=None):
    with pytest.raises(RoguePathError) as caught:
        maps_in(data, legend)
    return caught.value


def offered(error, option="--legend"):
    return [shlex.split(word)[0] for word in re.findall(option + r""" ((?:'[^']*'|"'")+|\S+)""", error.problem)]
