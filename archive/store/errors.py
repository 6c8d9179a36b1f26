"""What the store refuses, each with a message fit to show."""


class StoreError(Exception):
    """The base of the four below. Whatever raised it has changed nothing."""


class NotFound(StoreError):
    """No record, note, revision or page has that id."""


class Invalid(StoreError):
    """What was asked cannot be stored."""


class Conflict(StoreError):
    """Someone else saved first. `current` is the StoredRecord or StoredNote as it now stands."""

    def __init__(self, message: str, current: object) -> None:
        super().__init__(message)
        self.current = current


class StorageError(StoreError):
    """The database itself cannot be read or written."""
