"""From what a user names to its maps: files, folders, servers, and `PATH:NAME`."""
