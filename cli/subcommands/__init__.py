"""The subcommands of `ngram-model`, which `cli/model.py` gathers."""
