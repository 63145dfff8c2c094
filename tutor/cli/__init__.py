"""The command line. It builds the paths, clock, generator and store, and imports the rest late."""
