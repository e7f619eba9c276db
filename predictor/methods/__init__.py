"""The n-gram methods. docs/methods.md gives their formulas."""
