"""Dice: finding them, and reading each one's value and how it lies."""
