"""Turns frames into sightings: the board, its checkers, the dice and the cube, each with its chance.

Vision knows no rules. The entry points are `photo.read_photo` and `watcher.Watcher`.
"""
