"""Finding the rules that explain what was seen in a game."""
