"""The types of the dashboard's requests and responses. `python -m tools.contract` gives them to the scripts.

A response's field that is UNSET is left out of the JSON. Pairs are Light's and then Dark's.
"""
