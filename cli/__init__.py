"""The three commands: parse, call, print.

Heavy modules are imported inside each command, which keeps `--help` and `predict` quick.
"""
