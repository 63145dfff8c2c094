"""What to ask next. It reads the model, and keeps nothing of its own."""
