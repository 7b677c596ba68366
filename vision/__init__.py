"""Turns frames into sightings: the board, its checkers, the dice and the cube, each with its chance.

Vision knows no rules. Of the game it reads only the starting points, from referee/start.py, by which it
learns what the empty board looks like. The entry points are `photo.read_photo` and `watcher.Watcher`.
"""
