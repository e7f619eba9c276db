"""ngram-model: gathers its subcommands."""

from collections.abc import Callable

from ngram_tui.cli.ibus.command import ibus
from ngram_tui.cli.running import Version, new_app, run
from ngram_tui.cli.subcommands import (
    backup,
    bench,
    language,
    learn,
    neural,
    own_words,
    personal,
    predict,
    probabilities,
    study,
    voice,
)

app = new_app(no_args_is_help=True)

EXAMPLES: dict[Callable[..., None], str] = {
    predict.predict: 'ngram-model predict "Thank you very " --explain',
    predict.serve: """echo '{"text": "See you ", "k": 3}' | ngram-model serve""",
    predict.lsp: "ngram-model lsp --model corpus.db",
    ibus: "ngram-model ibus install --candidates",
    neural.neural: "ngram-model neural install",
    language.language: "ngram-model language install de",
    voice.voice: "ngram-model voice install",
    bench.bench: "ngram-model bench --model demo.db --order 3",
    study.stats: "ngram-model stats --model demo.db",
    probabilities.bigrams: "ngram-model bigrams of the class --model demo.db",
    probabilities.score: 'ngram-model score "Today is Tuesday" "Tuesday Today is"',
    study.generate: 'ngram-model generate --prompt "The class" --seed 1',
    study.correct: 'ngram-model correct "a peace of cake"',
    study.export: "ngram-model export demo.arpa --model demo.db",
    learn.learn: "ngram-model learn letters/ diary.md",
    own_words.add: "ngram-model add Quillhorn physiotherapist",
    own_words.snippet: 'ngram-model snippet addr "14 Larkspur Road, Bristol"',
    backup.backup: "ngram-model backup words.json.gz",
    backup.restore: "ngram-model restore words.json.gz",
    personal.words: "ngram-model words --limit 20",
    personal.forget: "ngram-model forget teh",
    personal.erase: "ngram-model erase diary.md",
}
for command, example in EXAMPLES.items():
    app.command(epilog=f"\b\nExample:\n  {example}")(command)


@app.callback(epilog=f"\b\nExample:\n  {EXAMPLES[predict.predict]}")
def _about(version: Version = False) -> None:
    """Predict with a model, study it, and manage what it has learned from you."""


def main() -> None:
    run(app)
