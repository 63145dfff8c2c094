"""Who may play as whom in a browser: cards, devices, and the slowing of wrong tries."""
