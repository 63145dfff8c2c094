"""What every activity is: the calls that it takes, and the prompt that it offers."""
