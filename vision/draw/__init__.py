"""Drawing what was seen over a picture."""
