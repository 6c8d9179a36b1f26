"""`python -m archive` is `sackson-archive`."""

from archive.cli import main

main(prog_name="sackson-archive")
