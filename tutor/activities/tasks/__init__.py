"""One question or lesson being worked on. Practice, games and drills all use these."""
