"""The clock: what people do with it, what stops it unasked, and the time that each decision took."""
