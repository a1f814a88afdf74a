import pytest

from chat.validation import MAX_LENGTH, clean_text
from core.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  good \n\t game\u2028all ", "good game all"),
        ("a\x00b\x1bc\x7f", "abc"),
        ("\u202egame\u2066\u200b", "game"),
        ("half \ud83d a pair", "half a pair"),
        ("<b>&amp;</b>", "<b>&amp;</b>"),
        ("👩\u200d👧 ♥\ufe0f", "👩\u200d👧 ♥\ufe0f"),
        ("и\u0306", "й"),
        ("x" + "\u0301\x00" * 50, "x" + "\u0301" * 3),
        ("🂡" * MAX_LENGTH, "🂡" * MAX_LENGTH),
    ],
    ids=range(9),
)
def test_text_is_kept_to_one_honest_line(typed, stored):
    assert clean_text(typed) == stored


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "message_empty"),
        (" \x00\u200d \u3164\u0301", "message_empty"),
        ("я" * (MAX_LENGTH + 1), "message_too_long"),
    ],
    ids=["nothing", "invisible", "long"],
)
def test_what_cannot_be_a_message_is_refused(typed, code):
    with pytest.raises(Refusal, match=code):
        clean_text(typed)
