"""The input method: an IBus engine that offers the editor's suggestions in other programs."""
