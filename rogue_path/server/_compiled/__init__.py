"""What loads scripts and asks about cells, compiled by Cython. It checks every bound."""
