"""Pictures from Python: `draw`."""
