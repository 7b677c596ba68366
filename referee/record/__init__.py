"""A match as events: the fold over them, edits, the store, the audit and dice fairness."""
