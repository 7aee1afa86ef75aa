"""The loader of a server's scripts, compiled by Cython. It checks every bound."""
