"""From the best hypothesis to the record: what is written, called and asked."""
