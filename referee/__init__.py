"""The rules of backgammon, the match record and the follower. No camera, no server."""
