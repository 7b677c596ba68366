"""Hypotheses: their stages, their histories, and how well the points fit them."""
