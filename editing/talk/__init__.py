"""Holding a conversation, with no screen."""
