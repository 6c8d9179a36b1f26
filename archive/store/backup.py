"""A consistent copy of the database, made while others write to it."""

import os
import tempfile
from pathlib import Path

from archive.store.database import FILE_NAME, Database
from archive.store.errors import Invalid, StorageError


def write_backup(db: Database, file: Path) -> None:
    """An earlier backup of the same name is replaced only once the new one is on the disk."""
    try:
        _check_destination(db, file)
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            copy = Path(folder).absolute() / FILE_NAME
            with db.explaining(file):
                db.sqlite.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(copy)])
            with copy.open("r+b") as written:
                os.fsync(written.fileno())
            copy.replace(file)
    except OSError as error:
        raise StorageError(f"{file} cannot be written: {error.strerror}.") from error
    except ValueError as error:
        raise Invalid("That is not a name that a file can have.") from error


def _check_destination(db: Database, file: Path) -> None:
    live = [Path(f"{db.path.resolve()}{end}") for end in ("", "-wal", "-shm", "-journal")]
    if file.resolve() in live or (file.exists() and file.samefile(db.path)):
        raise Invalid(f"{file} is the archive's own database. Choose another name for the backup.")
    if file.exists() and not file.is_file():
        raise Invalid(f"{file} is not a file. Give the backup a file's name.")
