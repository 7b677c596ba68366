"""A stored match as Review shows it: its entries opened, their proof, and its checking."""
