"""The audit. The package is not called `audit`, since that is the name of the library's function."""
