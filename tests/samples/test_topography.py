"""What the notes on the samples of TOPOGRAPHY, and the commentary on its self-play, assert."""

from tests.analysis.figures import check_commentary, reports, within
from tests.samples.positions import place


def regions(where):
    return sorted((region.names for region in place(where).position.regions), key=len)


def numbers(where, names):
    position = place(where).position
    pips = {square.name: n for square, n in zip(position.squares, position.pips, strict=True)}
    return [pips[name] for name in names.split()]


def test_the_regions_of_the_first_sample():
    counts = [len(regions(f"topography/1 {number}")) for number in range(2, 57, 2)]
    assert counts == [2, 3, 3, 1, 1, 1, 1, 2] + [1] * 20
    assert regions("topography/1 4")[2] == ["f5", "g5"]
    assert regions("topography/1 6") == [["g7"], ["f5", "g5"], ["f6", "f7", "g6"]]
    assert regions("topography/1 16")[0] == ["f3"]


def test_the_numbers_that_link_them():
    assert numbers("topography/1 8", "h6 g6 g7 g5") == [2, 1, 3, 3]
    assert numbers("topography/1 18", "e4 f3 f5") == [5, 6, 4]
    assert numbers("topography/1 24", "k8 j9 k9") == [5, 6, 6]
    game, position = place("topography/1 16")
    assert (game.grid.index["f3"].around & position.covered).names == ["f4"]


def test_by_sides_alone_the_double_stays_apart():
    assert regions("topography/2 4") == [["g6"], ["f6", "f7", "g7"]]
    assert regions("topography/2 6") == [["g6", "h6"], ["f6", "f7", "g7", "h7"]]


def test_the_trials_bear_out_their_commentary():
    six, sides_alone, nine, twelve = ([run] for run in reports("topography"))
    claims = {
        "every game with the double-six": within(six, "Player wins", 1, 1),
        "nine in ten": within(nine, "Player wins", 0.87, 0.93),
        "about half": within(twelve, "Player wins", 0.42, 0.58),
        "won none": within(sides_alone, "Player wins", 0, 0),
    }
    check_commentary("topography", claims)
