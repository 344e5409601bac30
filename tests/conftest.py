import os

import pytest
from hypothesis import HealthCheck, settings

from scorpion.session import Session
from scorpion.store import Store

from .kit.protocol import checked

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=100, derandomize=True, **_COMMON)
settings.register_profile("thorough", max_examples=3000, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# Every reply in every test is checked against the schema.
Session.handle, Store.handle = checked(Session.handle), checked(Store.handle)


@pytest.fixture(autouse=True)
def state_folder(monkeypatch, tmp_path_factory):
    """No test touches the games of whoever runs it."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    return folder
