from pathlib import Path

import pytest

HANDWRITTEN = Path(__file__).parents[1] / "files" / "formats" / "handwritten.armor.toml"


@pytest.fixture
def knight_file(tmp_path):
    """Plate over head and torso, chain on the limbs; and a second suit with nothing on."""
    path = tmp_path / "Рыцарь 1.armor.toml"
    path.write_bytes(HANDWRITTEN.read_bytes() + b'[[suits]]\nname = "Peasant"\n')
    return path
