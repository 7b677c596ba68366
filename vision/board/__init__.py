"""The board: finding it, tracking it, and what hides or spoils the view of it."""
