import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ngram_tui.text import tokens
from ngram_tui.trainer.pipeline.scanning import parted

AWKWARD = [
    *"ab Z'’\"“-–.,!?@1:/\t\u00a0\x00\x1c\u0301\u200déİहिं中。あ🙂<>",
    "www.",
    "http://",
    "Mr.",
    "l'",
    "Qu’",
    "·",
]
awkward_text = st.lists(st.sampled_from(AWKWARD), max_size=40).map("".join)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I haven’t, don't.", "I haven't , don't ."),
        ("100,000 at 3:30 on the 2nd", "<num> at <num> on the <num>"),
        ("see https://a.org/x?y=1, or me@b.org.", "see <url> , or <url> ."),
        ('say "yes" -- “no”...', 'say “ yes " — “ no " …'),
        ("well-known - so", "well - known — so"),
        ("cafe\u0301\u00a0co\u00adop", "café coop"),
        ("हिंदी भाषा", "हिंदी भाषा"),
        ("中文ok日本語。", "中 文 ok 日 本 語 。"),
        ("L’eau qu'il boit aujourd'hui, l'x", "L' eau qu' il boit aujourd'hui , l'x"),
        ("dell'anno; Dell's col·lecció", "dell' anno ; Dell's col·lecció"),
        ("ﬁrst oﬃce", "first office"),
        ("<s> <unk>", "< s > < unk >"),
        ("a\x00b\x1ac", "a b c"),
    ],
)
def test_tokens(text, expected):
    assert tokens.split(text) == expected.split()


@given(awkward_text)
def test_training_and_typing_find_the_same_tokens(text):
    found = (" " + parted(pl.Series([text]))).str.extract_all(tokens.SURFACES["words"])[0]
    assert [tokens.spell(surface) for surface in found] == tokens.split(text)
