"""The default method: every source proposes words, and a small fitted network ranks them."""
