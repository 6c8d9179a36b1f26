"""`import`, `export` and `backup`: moving things into and out of the archive."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from archive.cli import options
from archive.cli.terminal import complain, progress_bar, say
from archive.engine.words import counted

if TYPE_CHECKING:
    from archive.store import Imported


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@options.game
@options.rules
@options.keep_as_written
@options.data
def import_(
    paths: tuple[str, ...], game: str, rules: str, keep_as_written: bool, data: Path
) -> None:
    """Store records and diary pages.

    A PATH is a file, a folder, or - for standard input. Each file goes in whole or not at all,
    and what the archive has already is skipped. Exits 1 if any file is refused.
    """
    from archive.cli.inputs import Inputs
    from archive.records.problems import RecordError
    from archive.store import Invalid, import_file

    inputs = Inputs(paths, folders=True)
    if not inputs.paths and not inputs.failures:
        raise click.ClickException(f"There are no files in {' or '.join(paths)}.")
    tally: Counter[str] = Counter()
    with options.opened(data) as store:
        add = partial(import_file, store, game=game, rules=rules, keep_as_written=keep_as_written)
        try:
            with progress_bar("Importing") as show:

                def advance(files_done: int, share: float) -> None:
                    show((files_done + share) / len(inputs.paths))

                for done, (name, content) in enumerate(inputs.contents()):
                    try:
                        imported = add(
                            content, name=Path(name).name, progress=partial(advance, done)
                        )
                    except RecordError as error:
                        inputs.fail(name, error.problem)
                    except Invalid as error:
                        inputs.fail(name, str(error))
                    else:
                        _count(name, imported, tally)
                    advance(done, 1)
                show(1)
        finally:
            # Also after Ctrl-C or a full disk: the files before that one are stored.
            say(_summary(tally, inputs.failures))
    inputs.exit_if_any_failed()


def _count(name: str, imported: "Imported", tally: Counter[str]) -> None:
    page = imported.page
    tally.update("skipped" if added.duplicate else "records" for added in imported.records)
    if page:
        tally["skipped" if page.duplicate else "pages"] += 1
    for warning in page.warnings if page else imported.warnings:
        complain(f"{name}: Warning. {warning}")


def _summary(tally: Counter[str], refused: int) -> str:
    pages = f" and {counted(tally['pages'], 'diary page')}" if tally["pages"] else ""
    sentences = [f"Added {counted(tally['records'], 'record')}{pages}."]
    if tally["skipped"]:
        sentences.append(f"Skipped {tally['skipped']:,} that the archive already has.")
    if refused:
        sentences.append(f"Refused {counted(refused, 'file')}, of which nothing was stored.")
    return " ".join(sentences)


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@options.data
def export(ids: tuple[str, ...], data: Path) -> None:
    """Print records with their notes, as UTF-8.

    With no ID, every record that you added or annotated.
    """
    from archive.records.text.writer import write_record
    from archive.store import NotFound

    with options.to_read(data) as folder, options.opened(folder) as store, store.snapshot():
        # A wrong id is found before anything is printed.
        for record_id in ids:
            try:
                store.records.with_notes(record_id)
            except NotFound as error:
                raise click.ClickException(f"{record_id}: {error}") from error
        chosen = ids or store.records.own_ids()
        for count, record_id in enumerate(chosen):
            text = write_record(store.records.with_notes(record_id))
            click.echo((f"\n{text}" if count else text).encode(), nl=False)
    if not chosen:
        complain("You have not added or annotated any record yet.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@options.data
def backup(file: Path, data: Path) -> None:
    """Write a copy of the archive, even while the site is up.

    To restore it, put FILE in an empty data folder under the name archive.db.
    """
    with options.to_read(data, replacing=file) as folder, options.opened(folder) as store:
        store.backup(file)
    say(f"Backed up {data} to {file}.")
