"""One alpha-beta search, and the two games that it plays."""
