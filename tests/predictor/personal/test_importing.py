"""Words and shortcuts from other programs."""

import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from ngram_tui.errors import NgramError
from ngram_tui.predictor.personal import own_words
from ngram_tui.predictor.personal.importing import add_list, remove_list
from ngram_tui.predictor.personal.model import Personal
from ngram_tui.storage.files import locations
from ngram_tui.text.sources.word_lists.reading import read_word_list
from tests.helpers import run

SAMPLES = Path(__file__).parents[2] / "samples" / "word_lists"
OMW = {"omw": "on my way"}


def kept():
    with closing(Personal(locations.personal_model())) as personal:
        personal.refresh()
        return sorted(personal.file.added().values()), personal.file.snippets


def imported(path):
    add_list(read_word_list(Path(path)))
    return kept()


@pytest.mark.parametrize("saved", ["as it is", "on Windows", "zipped"])
@pytest.mark.parametrize(
    ("name", "words", "snippets"),
    [
        ("gboard.txt", ["Frobisham", "Quillhorn"], OMW | {"qh": "Quillhorn"}),
        ("aosp.combined", ["Frobisham", "Quillhorn", "woodjit"], OMW),
        ("hunspell.dic", ["Frobisham", "Quillhorn", "woodjit"], {}),
        (
            "espanso.yml",
            [],
            OMW
            | {":no": "no", ":nein": "no"}
            | {":dear": "{{date:%d/%m/%Y}}\nDear {{cursor}}, \\{{date}}\n"},
        ),
    ],
)
def test_each_format_gives_its_words_and_shortcuts(name, words, snippets, saved):
    path = shutil.copy(SAMPLES / name, name)
    if saved == "on Windows":
        Path(name).write_text((SAMPLES / name).read_text(), "utf-16", newline="\r\n")
    elif saved == "zipped":
        with zipfile.ZipFile(path := "export.zip", "w") as archive:
            archive.write(name)
            archive.writestr("README.txt", "Anyone may use this.")
    assert imported(path) == (words, snippets)
    assert remove_list(read_word_list(Path(path))) == (len(words), len(snippets))
    assert kept() == ([], {})


def test_the_command_names_what_it_left_out_and_overwrites_nothing():
    own_words.set_snippet("omw", "oh my word")
    assert run("ngram-model", "add", "--from", SAMPLES / "espanso.yml").splitlines() == [
        "Added 0 words and 3 snippets.",
        r"Skipped, as no plain match: :ip, :hi(?P<who>.*)\., :ask",
        "Skipped, as no usable name or text for a snippet: two words",
        "Skipped, since another snippet has the name: omw",
    ]
    assert kept()[1]["omw"] == "oh my word" and not Path("ran").exists()


def test_an_affix_file_tells_the_encoding_and_which_entries_are_no_words():
    Path("de.aff").write_text("SET ISO8859-1\nFORBIDDENWORD d\nNEEDAFFIX h\n")
    Path("de.dic").write_text(
        "5\nMüßiggang/S\nmüssiggang/d\narbeits/hij\nLeben\nleben\n", "latin-1"
    )
    assert imported("de.dic") == (["Müßiggang", "leben"], {})


def test_libreoffices_header_is_no_word():
    Path("standard.dic").write_text("OOoUserDict1\nlang: <none>\ntype: positive\n---\nFrobisham\n")
    assert imported("standard.dic") == (["Frobisham"], {})


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("base.yml", "matches:\n  - trigger: 'a\n", "base.yml, line 3: not valid YAML"),
        ("base.yml", "matches: [[1], {trigger: [a], replace: {b: c}}]", "no word or snippet"),
        ("a.dic", "OOoUserDict1\ntype: negative\n---\nteh==the\n", "words to avoid"),
        ("a.txt", "# Gboard Dictionary version:1\nomw on my way\n", "with tabs between"),
    ],
)
def test_a_bad_list_is_refused_by_its_cause(name, text, message):
    Path(name).write_text(text)
    with pytest.raises(NgramError, match=message):
        imported(name)
    assert not locations.personal_model().exists()
