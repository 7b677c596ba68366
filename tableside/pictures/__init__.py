"""A match's pictures: choosing, storing and marking them."""
