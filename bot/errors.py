class WaypostError(Exception):
    """Something that the operator can put right. The message says what and how."""


class SettingsError(WaypostError):
    """A setting or a token is missing or wrong."""


class CommandError(WaypostError):
    """A command is declared wrongly, or its file cannot be loaded."""


class StorageError(WaypostError):
    """The database cannot be reached or written."""
