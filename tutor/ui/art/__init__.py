"""Pure functions from data to lines of styled text. Colors go by their theme names."""
