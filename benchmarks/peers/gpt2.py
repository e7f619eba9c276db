"""Predicts words with GPT-2, by a best-first beam search over tokens up to a word's end.

    python -m benchmarks.peers.gpt2 NAME_ON_THE_HUB

The context and the search tree share one KV cache (a mask keeps branches
apart), and both are kept from one keystroke to the next.
"""

import re
import sys
from collections import Counter
from functools import lru_cache

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from benchmarks.peers.protocol import serve, typed_word

WINDOW, BEAM = 256, 6  # the most tokens of context, and of branches a step


class Predictor:
    def __init__(self, name):
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForCausalLM.from_pretrained(name).eval()
        self.pieces = [
            self.tokenizer.decode([i], clean_up_tokenization_spaces=False)
            for i in range(len(self.tokenizer))
        ]
        self.boundary = torch.tensor([not re.match(r"'?\w", p) for p in self.pieces])
        self.wordlike = [
            (i, p) for i, p in enumerate(self.pieces) if re.fullmatch(r" ?\w+|'\w*", p)
        ]
        self.ids, self.cache, self.nodes = [], DynamicCache(), {}
        self.allowed = lru_cache(4096)(self._allowed)

    def _allowed(self, rest):
        """Tokens that agree with the typed characters still to be spelled."""
        return torch.tensor(
            [
                i
                for i, p in self.wordlike
                if (p.startswith(rest) or rest.startswith(p) if rest else p[0] != " ")
            ],
            dtype=torch.long,
        )

    def set_context(self, text):
        ids = self.tokenizer.encode(text, verbose=False)
        step = WINDOW // 2  # slide in jumps so that the cache survives
        ids = [self.tokenizer.bos_token_id, *ids[max(0, len(ids) // step - 1) * step :]]
        if ids == self.ids:
            return
        same = 0
        while same < min(len(ids) - 1, len(self.ids)) and ids[same] == self.ids[same]:
            same += 1
        if same:
            if extra := self.cache.get_seq_length() - same:
                self.cache.crop(-extra)
        else:
            self.cache = DynamicCache()
        out = self.model(torch.tensor([ids[same:]]), cache=self.cache, logits_to_keep=1)
        self.ids, self.nodes = ids, {(): (out.logits[0, -1].softmax(-1), [])}

    def expand(self, paths):
        """One forward pass; nodes[path] = (next-token probabilities, cache slots)."""
        if not (paths := [p for p in paths if p not in self.nodes]):
            return
        used, n = self.cache.get_seq_length(), len(self.ids)
        slots = [self.nodes[p[:-1]][1] + [used + i] for i, p in enumerate(paths)]
        mask = torch.full((len(paths), used + len(paths)), torch.finfo(torch.float32).min)
        mask[:, :n] = 0
        for row, visible in zip(mask, slots, strict=True):
            row[visible] = 0
        out = self.model(
            torch.tensor([[p[-1] for p in paths]]),
            cache=self.cache,
            position_ids=torch.tensor([[n + len(p) - 1 for p in paths]]),
            attention_mask=mask[None, None],
        )
        self.nodes.update(
            zip(paths, zip(out.logits[0].softmax(-1), slots, strict=True), strict=True)
        )

    @torch.inference_mode()
    def predict(self, text, k):
        typed = typed_word(text)
        context = text[: len(text) - len(typed)]
        target = " " * context.endswith(" ") + typed
        self.set_context(context.removesuffix(" "))
        width, words, frontier = max(BEAM, k), Counter(), [(1.0, (), "")]
        for _ in range(7):
            floor = words.most_common(k)[-1][1] if len(words) >= k else 0
            frontier.sort(reverse=True)
            batch, frontier = [f for f in frontier[:width] if f[0] > floor], frontier[width:]
            self.expand([path for _, path, _ in batch])
            for p, path, spelled in batch:
                probs = self.nodes[path][0]
                if len(spelled) >= len(target) and re.fullmatch(r" ?\w+('\w+)*", spelled):
                    words[spelled.strip()] += p * probs[self.boundary].sum().item()
                ids = self.allowed(target[len(spelled) :])
                best = probs[ids].topk(min(2 * width, len(ids)))
                frontier += [
                    (p * q, (*path, i), spelled + self.pieces[i])
                    for q, i in zip(best.values.tolist(), ids[best.indices].tolist(), strict=True)
                ]
        return [word for word, _ in words.most_common(k)]


if __name__ == "__main__":
    torch.set_num_threads(1)
    serve(Predictor(sys.argv[1]).predict)
