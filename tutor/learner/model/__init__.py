"""What a child knows: a fold over their attempts, in the order of their times."""
