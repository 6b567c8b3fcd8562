import pytest

from tests.support import dressed, knight
from workshop.model.campaign import Campaign


@pytest.fixture
def mode(user):
    """Curves mode on a campaign of seven, with the Knight chosen and nothing pinned."""
    others = dressed(("Chain mail", "all"), name="Guard"), dressed(("Soft leather", "all"), name="<b>Scout & co")
    bare = (dressed(name=name) for name in ("Monk", "Fifth", "Sixth", "Seventh"))
    user.session.open(Campaign("palladium").with_wearers(knight(notes="He is the traitor."), *others, *bare))
    user.tab("Curves")
    return user.window.mode("Curves")
