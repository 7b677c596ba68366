"""Folds a match's log of events into its games, turns and flags."""
