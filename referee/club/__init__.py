"""A club's event: its name, a round's pasted pairings, the players' names, and the results."""
