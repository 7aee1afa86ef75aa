"""Reading a text's maps, or its error."""

import os
import re
import shlex

import pytest

from rogue_path.errors import RoguePathError, for_command_line
from rogue_path.formats import registry
from rogue_path.formats.atlas import Atlas
from rogue_path.formats.content import ReadOptions


def maps_in(data, legend=None):
    held = registry.read_data(data, ReadOptions(legend))
    return [opener() for opener in held.maps.values()] if isinstance(held, Atlas) else [held.grid]


def notes_on(data, **options):
    """What the command line would say beside the map."""
    return [for_command_line(note) for note in registry.read_data(data, ReadOptions(**options)).to_tell()]


def refusal(data, **options):
    """The command line's words for why the map is not read."""
    with pytest.raises(RoguePathError) as caught:
        registry.read_data(data, ReadOptions(**options))
    return for_command_line(caught.value.words)


def error_of(data, legend=None):
    with pytest.raises(RoguePathError) as caught:
        maps_in(data, legend)
    return caught.value


def offered(error, option="--legend"):
    """The values that an error offers for an option, as this system's shell would read them."""
    message = error.for_command_line()
    if os.name == "nt":
        words = re.findall(option + r' (?:"((?:\\"|[^"])*)"|(\S+))', message)
        return [quoted.replace('\\"', '"') or bare for quoted, bare in words]
    return [shlex.split(word)[0] for word in re.findall(option + r""" ((?:'[^']*'|"'")+|\S+)""", message)]
