"""Writing in front of other words, among identifiers, and in Markdown's code and formulas."""

from pathlib import Path

import pytest

from ngram_tui.predictor import Document
from tests.driver import editing
from tests.helpers import words


async def test_what_follows_the_cursor_is_never_doubled():
    async with editing() as user:
        await user.paste("I look forward to it.\n" * 5 + "I look to hearing from you")
        await user.type("<home>" + "<right>" * 6, " forw", "<shift+tab>")
        assert user.text.endswith("\nI look forward to hearing from you")


@pytest.mark.parametrize("following", ["tomorrow", "Okonkwo", "3 times"])
async def test_a_word_typed_in_front_of_another_is_completed_with_a_space(following):
    async with editing() as user:
        await user.paste(f"we can meet {following}")
        await user.type("<left>" * len(following), "on Wedn")
        assert f"on Wednesday {following}" in user.picture()
        await user.type("<tab>", " ")
        assert user.text == f"we can meet on Wednesday {following}"


async def test_a_letter_typed_inside_a_word_brings_no_offer():
    async with editing() as user:
        await user.paste("we can meet tomrrow")
        await user.type("<left>" * 4, "o")
        assert not user.offer.slots


@pytest.mark.parametrize(
    ("typed", "whole", "slot"),
    [
        ("cop", "copy_and_quit", 1),
        ("copy_", "copy_and_quit", 0),
        ("get", "getUserName", 1),
        ("doc", "docs/guide/writing.md", 1),
        ("docs/g", "docs/guide/writing.md", 0),
        ("~/no", "~/notes/today", 0),
    ],
)
async def test_identifiers_and_paths_are_offered_whole(typed, whole, slot):
    async with editing() as user:
        await user.paste("See `copy_and_quit`, getUserName() and docs/guide/writing.md.\n")
        await user.paste("\nOr ~/notes/today")
        await user.type("<up>", f"Use {typed}", f"<alt+{slot + 1}>")
        assert user.text.split("\n")[1] == f"Use {whole} "


def test_identifiers_come_from_no_other_document_and_are_never_secrets(open_predictor):
    predictor = open_predictor()
    key = "ghp_" + "a1B2c3D4e5" * 4
    assert "copy_and_quit" in words(predictor.suggest("Run copy_and_quit. Then cop"))
    assert "copy_and_quit" not in words(predictor.suggest("Then cop"))
    assert key not in words(predictor.suggest(f"It is {key} or ghp"))
    assert "and/or" not in words(predictor.suggest("Tea and/or coffee and"))


@pytest.mark.parametrize(
    ("opening", "typed", "offered"),
    [
        ("$$\n", "x = \\fr", []),
        ("$$\ny = \\frac{1}{2}\n", "x = \\fr", ["\\frac"]),
        ("So $", "x = \\fr", []),
        ("```python\n", "thank you very mu", []),
        ("~~~\nmultiply(2)\n", "very mu", ["multiply"]),
        ("````\n```\n", "very ", []),
    ],
)
async def test_code_and_formulas_get_no_prose(opening, typed, offered):
    Path("note.md").write_text(f"Far from the music.\n\n{opening}")
    async with editing("note.md") as user:
        await user.type(typed)
        assert words(user.offer.slots) == offered


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("a.md", "```\ncode\n```\n"),
        ("a.md", "```a``` b\n"),
        ("a.md", "$$\nx\n$$\n"),
        ("a.txt", "~~~\n"),
    ],
)
async def test_prose_goes_on_outside_them(name, opening):
    Path(name).write_text(opening)
    async with editing(name) as user:
        await user.type("Thank you very mu")
        assert user.offer.ghost == "ch"


async def test_enter_in_a_fence_keeps_the_indent():
    async with editing("note.md") as user:
        await user.type("```<enter>    - a<enter>b<enter>")
        assert user.text == "```\n    - a\n    b\n    "


def test_after_a_blank_line_the_transformer_reads_what_it_would_before_a_word(
    installed, open_predictor
):
    predictor, text = open_predictor(), "> Can you come?\n\n"
    transformer, document = predictor.resources.transformer(), Document(text)
    pieces, asked = transformer.pieces, []
    encode, pieces.encode = pieces.encode, lambda part: asked.append(part) or encode(part)
    passage = transformer.passage(predictor.query(document, document.end), pieces)
    assert passage.tokens[1:] + encode("Hi") == encode(f"{text}Hi")
    assert not any(part.endswith("\n\n") for part in asked)
