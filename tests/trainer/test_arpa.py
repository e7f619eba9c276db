import gzip
import math
from itertools import chain, repeat
from pathlib import Path

import numpy as np
import pytest

from ngram_tui.errors import SourceError
from ngram_tui.trainer.formats import arpa_parser
from ngram_tui.trainer.formats.arpa_import import import_arpa
from tests.helpers import contents, query, random_text, refused, run, train_on, words

SMALL = r"""A note before the data.
\data\
ngram 1=5
ngram 2=3

\1-grams:
-99 <s> -0.5
-1 </s>
-0.5 GO -0.25
-0.7 HOME
-0.9 NORTH

\2-grams:
-0.1 <s> GO
-0.2	GO NORTH
-0.3 NORTH </s>

\end\
"""


@pytest.mark.parametrize("prune", [(0,), (0, 1, 1)])
@pytest.mark.parametrize("method", ["kneser-ney", "katz", "interpolation"])
def test_export_and_import_keep_every_probability(tmp_path, open_predictor, method, prune):
    path = train_on(tmp_path / "m.db", random_text(0), order=4, prune=prune)
    run("ngram-model", "export", "m.arpa.gz", "--model", path, "--method", method)
    run("ngram-train", "back.db", "m.arpa.gz")
    ours, back = open_predictor(path, method), open_predictor("back.db")
    ids = np.arange(2, ours.model.size + 1)
    for line in (random_text(0, 6) + "\n" + random_text(5, 3)).splitlines():
        for history, _ in ours.model.events(line):
            expected = ours.method.ngrams.mixture(history).scores(ids)
            assert back.method.ngrams.mixture(history).scores(ids) == pytest.approx(
                expected, rel=1e-4
            )


def test_an_upper_case_model_is_typed_with_in_ordinary_case(open_predictor):
    Path("small.lm.gz").write_bytes(gzip.compress(SMALL.replace("\n", "\r\n").encode()))
    run("ngram-train", "m.db", "small.lm.gz")
    found = open_predictor("m.db").suggest("Go ", 3)
    assert words(found) == ["north", "go", "home"]
    assert [math.log10(each.probability) for each in found] == pytest.approx([-0.2, -0.75, -0.95])
    run("ngram-model", "export", "again.arpa", "--model", "m.db")
    assert "-0.5000000\tgo\t-0.2500000\n" in Path("again.arpa").read_text()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (SMALL[: SMALL.index("-0.3")], 15),
        (SMALL[: SMALL.index(" NORTH </s>")], 16),
        (SMALL.replace("-0.3 NORTH </s>\n", ""), 17),
        (SMALL.replace("GO NORTH", "GO WEST"), 15),
        (SMALL.replace("-0.7", "many"), 10),
        (SMALL.replace("-0.25", "-0.25x"), 9),
        (SMALL.replace("2=3", "2=2"), 16),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(text, line):
    Path("bad.arpa").write_text(text)
    assert f"bad.arpa, line {line}:" in refused("ngram-train", "m.db", "bad.arpa")
    assert not Path("m.db").exists()


def imported(text, **options):
    pieces = (text[start : start + 7] for start in range(0, len(text), 7))
    import_arpa(Path("m.db"), "m.arpa", pieces, lambda *_: None, **options)
    return contents("m.db")


@pytest.mark.parametrize("run_bytes", [1, 30, 1000])
@pytest.mark.parametrize(
    "blanks",
    [
        (" ", "\t"),
        ("\n-", "\n\n \t-"),
        (" ", "  \t  "),
        ("\n", " \n"),
        ("\n", "\r\n"),
        ("\n", "\r"),
    ],
)
def test_neither_spacing_nor_the_length_of_runs_changes_the_model(monkeypatch, blanks, run_bytes):
    expected = imported(SMALL)
    monkeypatch.setattr(arpa_parser, "_RUN_BYTES", run_bytes)
    header, heading, rest = SMALL.partition("\\1-grams:")
    assert imported(header + heading + rest.replace(*blanks)) == expected


def test_markers_in_capitals_are_the_markers():
    text = SMALL.replace("HOME", "<unk>").replace("GO", "i").replace("NORTH", "north")
    shouted = text.replace("<s>", "<S>").replace("</s>", "</S>").replace("<unk>", "<UNK>")
    assert imported(shouted) == imported(text)
    mixed = text.replace("north", "I")
    assert imported(mixed.replace("<unk>", "<UNK>")) == imported(mixed)


def test_a_marker_in_both_cases_keeps_the_likelier_and_the_model_is_still_folded():
    imported(SMALL.replace("1=5", "1=6").replace("-0.7 HOME", "-2 <UNK>\n-7 <unk>"))
    assert dict(query("m.db", "SELECT w1, log10_probability FROM ngrams_1")) == pytest.approx(
        {"<s>": -99, "</s>": -1, "<unk>": -2, "go": -0.5, "north": -0.9}
    )


def test_a_file_that_cannot_fit_is_refused_from_its_header_with_the_memory_that_would_do():
    large = SMALL.replace("2=3", "2=30000000")
    with pytest.raises(SourceError, match=r"30,000,005 n-grams .* --memory [\d.]+G") as refusal:
        imported(large)
    enough = float(refusal.value.args[0].split("--memory ")[1].split("G")[0])
    with pytest.raises(SourceError, match="3 2-grams, but the header promises"):
        imported(large, memory=round(enough * 1e9))


def test_export_refuses_what_arpa_cannot_hold_and_overwrites_nothing(demo):
    assert "cannot express" in refused(
        "ngram-model", "export", "x.arpa", "-m", demo, "--method", "mle"
    )
    Path("notes.txt").write_text("mine")
    assert "already exists" in refused("ngram-model", "export", "notes.txt", "-m", demo)
    assert Path("notes.txt").read_text() == "mine"


def test_a_dotted_capital_i_is_folded_as_it_is_in_typing(open_predictor):
    Path("tr.arpa").write_text(SMALL.replace("NORTH", "İZMİR"), "utf-8")
    run("ngram-train", "m.db", "tr.arpa")
    assert words(open_predictor("m.db").suggest("go izm", 1)) == ["izmir"]


def test_an_endless_line_is_refused_before_it_is_all_read():
    pieces = chain([SMALL.partition("\\1-grams:")[0] + "\\1-grams:\n"], repeat("x" * 100_000))
    with pytest.raises(SourceError, match="not a 1-gram"):
        import_arpa(Path("m.db"), "m.arpa", pieces, lambda *_: None)


def test_an_empty_file_is_refused_as_empty():
    Path("bad.arpa").touch()
    assert "bad.arpa: is empty" in refused("ngram-train", "m.db", "bad.arpa")
