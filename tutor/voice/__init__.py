"""Reading aloud: what the words are, and who says them."""
