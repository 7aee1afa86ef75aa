"""What a checkout of rAthena or Hercules means: its maps, monsters, warps, NPCs and commands."""
