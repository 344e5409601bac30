import pytest

from ..kit.store import new_address


@pytest.fixture
def address(tmp_path):
    """Where a store outlasts its object: a file, or a schema in PostgreSQL."""
    return new_address(tmp_path)
