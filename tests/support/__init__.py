"""What the tests share: the naive reference, and ways to make maps and servers and to run the command."""
