"""What is worked out from a whole record: its faults, its dice, its edits, and which match it is."""
