"""Follows a match from what the camera sees. docs/following.md says how."""

from referee.follow.follower import Follower

__all__ = ["Follower"]
