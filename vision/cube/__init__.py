"""The doubling cube: which object it is, where it lies and what it shows."""
