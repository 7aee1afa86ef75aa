"""Monsters hunting a player: the world, the states, the kinds and the turn loop."""
