"""Practice, games and drills, with no screen. The screens and line mode both drive these."""
