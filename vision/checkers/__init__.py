"""Checkers: finding them, telling the two sets apart and counting each point."""
