"""What loads a server's scripts. `loader.pyx` joins its parts into one binary, which shadows this file."""

from rogue_path.server._compiled.script_loader import ScriptLoader

__all__ = ["ScriptLoader"]
