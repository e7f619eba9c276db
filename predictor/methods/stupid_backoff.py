"""Stupid backoff (Brants et al. 2007)."""

from ngram_tui.predictor.methods.smoothing import HistoryCounts, Share, Smoothing


class StupidBackoff(Smoothing):
    name = "stupid-backoff"
    gist = "Plain frequency, × 0.4 for each step back"
    gives_probabilities = False
    summary = "The longest history that has met the word answers, × 0.4 for each step back."
    sums_to_one = False
    backs_off = True
    passed_when_unseen = 0.4

    def share(self, context: HistoryCounts) -> Share:
        return Share(context.total, 1, self.passed_when_unseen)
