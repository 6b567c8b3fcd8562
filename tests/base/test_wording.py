import pytest

from workshop.base.wording import capitalized, few, first_few, with_and


def test_only_the_first_letter_is_changed():
    assert [capitalized(text) for text in ("the SDC is 0", "")] == ["The SDC is 0", ""]


@pytest.mark.parametrize(
    ("names", "text"), [("", ""), ("A", "A"), ("AB", "A and B"), ("ABC", "A, B and C"), ("ABCD", "A, B and 2 more")]
)
def test_a_few_names_take_at_most_three_parts(names, text):
    assert few(list(names)) == text


def test_a_list_is_cut_only_past_its_limit():
    assert [first_few(range(count), 2) for count in (2, 3)] == ["0, 1", "0, 1 and 1 more"]
    assert with_and(list("ABCD")) == "A, B, C and D"
