"""The error and the warning that the program shows to its user without a traceback."""


class TempbootError(ValueError):
    """Bad input or a bad request. The message names the cause and, where there is one, the file and line."""


class TempbootWarning(UserWarning):
    """Something of the user's has no effect, and the work can go on without it."""
