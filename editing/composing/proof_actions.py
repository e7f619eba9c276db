"""What has to wait until the text is proofread: a writer's request, or a mend that is due."""

from ngram_tui.editing.composing.composer import Composer
from ngram_tui.notices import tell


def act_on_proofs(composer: Composer) -> bool:
    """Do what was waiting for the text to be read. Return whether there was any such thing."""
    buffer, spelling = composer.buffer, composer.offers.spelling
    if spelling.is_searching:
        if place := spelling.search_on():
            buffer.move(place)
        elif not spelling.is_searching:
            tell("No word is in doubt.")
        return not spelling.is_searching
    if (waiting := spelling.once_read) and spelling.is_read:
        spelling.once_read = None
        waiting()
        return True
    if spelling.has_nothing_to_mend():
        tell("Nothing to mend here.")
        return True
    if buffer.has_selection or not (mend := spelling.due_mend()):
        return False
    composer.mend(mend)
    return True
