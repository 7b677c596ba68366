"""Reading one photo, for the command and the ruling page."""
