"""What follows the values in a script, compiled by Cython. It holds only Python objects."""
