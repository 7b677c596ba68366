"""The live table: its camera, the match being played, and putting the board back."""
