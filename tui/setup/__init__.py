"""The set-up, which leads a newcomer to the settings that suit them."""
