import os

import pytest

from tests.sixth_system import shells  # noqa: F401
from workshop.base import units

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the user's own catalog, settings or recovered work."""
    monkeypatch.setenv("ARMOR_WORKSHOP_HOME", str(tmp_path / "home"))
    yield tmp_path / "home"
    units.show_weights_in(units.POUNDS)
