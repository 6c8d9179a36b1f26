"""The bundled samples, and the positions that their notes speak of."""

from functools import cache
from typing import NamedTuple

from archive.bundled import SAMPLES
from archive.engine import AnyGame, Position
from archive.records.replay import Replay
from archive.records.text.reader import read_record

# Such as `vassals/1`: a sample's game and the number of its file.
FILES = {
    f"{file.parent.name}/{file.stem.partition('-')[0]}": file
    for file in sorted(SAMPLES.glob("*/*.txt"))
}


class Place(NamedTuple):
    game: AnyGame
    position: Position


@cache
def replay_of(sample):
    return Replay(read_record(FILES[sample].read_text(encoding="utf-8")))


def place(where):
    """`vassals/1 14 c3-c2` is that sample after 14 steps of its main line, and then c3-c2."""
    sample, number, *steps = where.split()
    replay = replay_of(sample)
    position = replay.main_line[int(number)].position
    for step in steps:
        position = replay.game.play(position, step)
    return Place(replay.game, position)
