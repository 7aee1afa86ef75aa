"""Questions about many cells at once, each answered as one search a cell would answer it."""
