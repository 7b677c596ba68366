"""Follows a match from what the camera sees. docs/guide/following.md says how."""

from referee.follow.follower import Follower, has_moved_on
from referee.follow.report.wording import FOOTAGE_ENDED

__all__ = ["FOOTAGE_ENDED", "Follower", "has_moved_on"]
