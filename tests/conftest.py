from pathlib import Path

import pytest


@pytest.fixture
def shared():
    """Reference material that is not ours to publish, if it lies beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference material is not beside this checkout")
    return folder
