"""Whatever is edited, and however late a proof comes, each doubt names the text in its place."""

import re
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from ngram_tui.editing.proofreading.proofs import Proof, Proofs, Replacement, shifted
from ngram_tui.predictor import Document
from ngram_tui.predictor.document.fences import Fences
from ngram_tui.predictor.spelling.changes import Doubt


def texts(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=12).map("".join)


def edits(text):
    return st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1), text), max_size=6)


def proofs_of(text):
    for sentence in re.finditer(r"[^.]*\.|[^.]+", text):
        doubts = [Doubt(each.start(), each[0], ()) for each in re.finditer(r"\w+", sentence[0])]
        yield Proof(*sentence.span(), doubts, [], sentence[0].endswith(".")), sentence[0]


PROSE = texts("ab", "c", " ", ". ", "\n")


@given(PROSE, edits(PROSE))
def test_proofs_stay_true_and_in_order(text, changes):
    proofs, read = Proofs(), {}
    for number, (*shares, new) in enumerate(changes):
        for proof, sentence in list(proofs_of(text))[number % 2 :: 2]:
            proofs.add(proof)
            read[id(proof)] = proof, sentence
        start, end = sorted(int(share * len(text)) for share in shares)
        proofs.follow(Replacement(start, end, new))
        text = text[:start] + new + text[end:]
        held = list(proofs.between(0, len(text)))
        assert all(one.end <= other.start for one, other in pairwise(held))
        for proof in held:
            doubts = shifted(proof.doubts, proof.start)
            assert all(text[each.start : each.end] == each.written for each in doubts)
            if not proof.is_stale and id(proof) in read:
                assert text[proof.start : proof.end] == read[id(proof)][1]


MARKDOWN = texts("```", "~~~", "$$", "a", "\n", "\n", "\n")


@given(MARKDOWN, edits(MARKDOWN))
def test_fences_that_follow_edits_are_those_of_a_fresh_reading(text, changes):
    document = Document(text)
    for *shares, new in changes:
        start, end = (document.position_of(int(each * document.size)) for each in sorted(shares))
        document.replace(start, end, new)
        assert document.fences.blocks == Fences(document.lines).blocks
