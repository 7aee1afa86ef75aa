"""What the text of a script's code says about places and NPCs. It is never run."""
