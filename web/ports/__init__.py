"""What the dashboard needs from the rest of the program."""
