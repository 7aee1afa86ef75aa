"""A file for each kind of finding. Its docstring is its entry in the manual, and its examples are tested."""
