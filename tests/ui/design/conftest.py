import pytest


@pytest.fixture
def design(user):
    return user.window.mode("Design")
