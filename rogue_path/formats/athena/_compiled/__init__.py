"""The scanners of a server's files, compiled by Cython. They check their bounds."""
