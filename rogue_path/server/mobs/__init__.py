"""A server's monsters, from whichever databases it has."""
