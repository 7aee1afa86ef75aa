"""Files to grids and query tables."""
