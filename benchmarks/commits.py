"""What the transformer gains on a commit's subject by reading the diff below it."""

import email
import email.policy
import re

from benchmarks.bench import Missing
from benchmarks.talk import keys
from ngram_tui.predictor import Document, Predictor

_TAGS = re.compile(r"^(?:\[.*?\]\s*|(?:bpo|gh|Issue )[-#]\d+:\s*)+|(?:\s*\((?:GH-|#)\d+\))+$", re.I)


def read_patches(folder):
    """Each subject with its diff, from files that `git format-patch` wrote."""
    found = {}
    for path in sorted(folder.glob("*.patch")):
        text = path.read_text("utf-8", "replace")
        subject = email.message_from_string(text, policy=email.policy.default)["Subject"]
        if subject and (start := text.find("diff --git ")) >= 0:
            found.setdefault(_TAGS.sub("", " ".join(subject.split())).rstrip("."), text[start:])
    return found


def keys_saved(predictor, commits, has_diff):
    pressed, document = 0, Document()
    for subject, diff in commits.items():
        # The diff is in the document either way, so that only the transformer's reading differs.
        below = ("\n\n" if has_diff else "\n" * 200) + diff

        def ask(typed, below=below):
            document.set_text(typed + below)
            return [each.word for each in predictor.suggest_at(document, (0, len(typed)))]

        pressed += keys(ask, "", subject)
    return f"{1 - pressed / sum(map(len, commits)):.1%}"


def with_diff(bench):
    yield "Commits", "Keys saved, diff unread", "Diff read"
    if not (commits := read_patches(bench.corpora / "commits")):
        raise Missing("the corpora have no folder `commits` of files from `git format-patch`.")
    with bench.with_transformer(), Predictor() as predictor:
        yield len(commits), *(keys_saved(predictor, commits, each) for each in (False, True))
