import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside():
    """Other people's files (articles/, published/, samples/), which are not in the repository."""
    folder = os.environ.get("WORDLE_LAB_TEST_DATA")
    if not folder:
        pytest.skip("needs other people's files; set WORDLE_LAB_TEST_DATA to their folder")
    return Path(folder)
