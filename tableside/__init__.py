"""The table, which joins camera, follower and store, and the `tableside` command."""
