"""The errors that the dashboard itself raises. `web.app` gives each its status."""

from referee.messages import MessageError


class MalformedRequestError(MessageError):
    """The request is not of the form that its route takes."""


class NotPairedError(MessageError):
    """The request lacks the key that its route needs."""


class ForbiddenError(MessageError):
    """The request comes from a site or a device that may not make it."""


class NotFoundError(MessageError):
    """What the request names does not exist."""


class UnavailableError(MessageError):
    """The computer cannot do what is asked just now."""
