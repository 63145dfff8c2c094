"""Color Up, from the basic game to the advanced one for eight."""
