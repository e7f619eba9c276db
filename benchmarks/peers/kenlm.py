"""An unpruned, lower-case KenLM 5-gram. The model is a folder; training needs its tools on PATH.

KenLM only scores, so the tokens and the search are ours, and this adapter's speed says nothing of
KenLM's. The top k is exact: a word never seen after the previous token is ranked by its unigram,
so it is enough to score that token's followers and the k best unigrams.
"""

import heapq
import pickle
import re
import subprocess
from bisect import bisect_left
from collections import defaultdict

import kenlm

from benchmarks.peers.protocol import main, serve, typed_word
from benchmarks.peers.tokens import TOKEN, write_tokens

_WORD = re.compile(r"\w")


def _index(arpa):
    """Each word's unigram score, and the words that follow each token."""
    unigram, followers, shared = {}, defaultdict(list), {}
    with arpa.open(encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("\\3-grams:"):
                break
            if len(fields := line.rstrip("\n").split("\t")) > 1:
                *history, word = fields[1].split(" ")
                if _WORD.match(word) and history:
                    followers[history[0]].append(shared[word])
                elif _WORD.match(word):
                    shared[word], unigram[word] = word, float(fields[0])
    return unigram, {token: sorted(words) for token, words in followers.items()}


def train(folder, text):
    folder.mkdir()
    tokens, arpa = folder / "tokens", folder / "arpa"
    write_tokens(text, tokens)
    options = "-o", "5", "-S", "2G", "--discount_fallback"
    subprocess.run(["lmplz", *options, "--text", tokens, "--arpa", arpa], check=True)
    subprocess.run(["build_binary", "trie", arpa, folder / "trie"], check=True)
    (folder / "index").write_bytes(pickle.dumps(_index(arpa)))
    tokens.unlink()
    arpa.unlink()


def _starting(words, prefix):
    return words[bisect_left(words, prefix) : bisect_left(words, prefix + "\U0010ffff")]


def run(folder):
    config = kenlm.Config()
    config.show_progress = False
    model = kenlm.Model(str(folder / "trie"), config)
    unigram, followers = pickle.loads((folder / "index").read_bytes())
    known, common = sorted(unigram), sorted(unigram, key=unigram.get, reverse=True)

    def predict(text, k):
        line = text.rpartition("\n")[2][-300:]
        typed = typed_word(line)
        history, prefix = TOKEN.findall(line[: len(line) - len(typed)].lower()), typed.lower()
        state, after = kenlm.State(), kenlm.State()
        model.BeginSentenceWrite(state)
        for token in history[-model.order :]:
            model.BaseScore(state, token, after)
            state, after = after, state
        found = _starting(followers.get(history[-1] if history else "<s>", []), prefix)
        found += heapq.nlargest(k, _starting(known, prefix), unigram.get) if prefix else common[:k]
        best = heapq.nlargest(
            k, dict.fromkeys(found), lambda word: model.BaseScore(state, word, after)
        )
        return [typed + word[len(prefix) :] for word in best]

    serve(predict)


if __name__ == "__main__":
    main(__doc__, train, run)
