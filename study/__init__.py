"""Tools to study a model: evaluation, statistics, scoring, generation and correction."""
