"""The errors that are meant to be shown to the user."""


class SukhanError(Exception):
    """Something went wrong, and the message says what to do about it."""


class InputError(SukhanError):
    """The text or options given cannot be used."""


class UnmetRequestError(InputError):
    """The request is well formed, but no verse can satisfy it."""
