import pytest

from archive.engine import UnreadableStep
from archive.engine.grid import ALL_EIGHT, ORTHOGONAL, Grid, mask_of, squares_of

# Not square, so that files and ranks cannot be confused.
GRID = Grid(5, 4)
CUT = Grid(5, 4, missing="a1 c3")


def names(mask):
    return " ".join(GRID.named(mask))


def test_squares_run_along_each_rank_from_a1():
    assert [GRID.read(name) for name in ("a1", "e1", "a2", "e4")] == [0, 4, 5, 19]
    assert names(GRID.file_mask(1)) == "b1 b2 b3 b4"
    assert names(GRID.rank_mask(3)) == "a4 b4 c4 d4 e4"
    assert list(squares_of(mask_of([7, 0, 7, 19]))) == [0, 7, 19]


@pytest.mark.parametrize("name", ["f1", "a5", "a0", "c3"])
def test_a_square_off_the_board_or_cut_away_is_unreadable(name):
    with pytest.raises(UnreadableStep, match=f"{name} is not on the board"):
        CUT.read(name)


def test_a_half_turn():
    assert GRID.half_turn(GRID.read("b1")) == GRID.read("d4")


def test_shifts_do_not_wrap_round():
    assert GRID.shift(GRID.read("e1"), (1, 0)) is None
    assert GRID.shift(GRID.read("a2"), (-1, 1)) is None
    assert GRID.shift(GRID.read("a2"), (1, 1), 2) == GRID.read("c4")


def test_a_ray_stops_at_the_edge_or_a_gap():
    assert names(mask_of(GRID.ray(GRID.read("a3"), (1, 0)))) == "b3 c3 d3 e3"
    assert names(mask_of(CUT.ray(CUT.read("a3"), (1, 0)))) == "b3"


@pytest.mark.parametrize(
    ("target", "aim"), [("b4", ((0, 1), 2)), ("a1", ((-1, -1), 1)), ("c4", None), ("b2", None)]
)
def test_aim(target, aim):
    assert GRID.aim(GRID.read("b2"), GRID.read(target)) == aim


@pytest.mark.parametrize(
    ("corners", "inside"), [("a1 d1", "b1 c1"), ("b2 b3", ""), ("d2 b3", "b2 c2 c3 d3")]
)
def test_inside(corners, inside):
    assert names(GRID.inside(*map(GRID.read, corners.split()))) == inside


@pytest.mark.parametrize("grid", [GRID, CUT])
@pytest.mark.parametrize("directions", [ORTHOGONAL, ALL_EIGHT])
def test_spreading_a_mask_agrees_with_shifting_each_square(grid, directions):
    for square in grid.squares:
        near = {square, *(grid.shift(square, direction) for direction in directions)} - {None}
        assert grid.spread(1 << square, diagonal=directions == ALL_EIGHT) == mask_of(near)


def test_a_group_joins_by_corners_only_if_asked():
    stones = GRID.mask("a1 a2 b3 e1")
    assert names(GRID.group(GRID.mask("a1"), stones)) == "a1 a2"
    assert names(GRID.group(GRID.mask("a1"), stones, diagonal=True)) == "a1 a2 b3"
    assert GRID.group(GRID.mask("c1"), stones) == 0
