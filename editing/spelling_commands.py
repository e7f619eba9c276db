"""The commands for doubtful words and mends, as they act on a session."""

from functools import partial

from ngram_tui.editing.composing.proof_actions import act_on_proofs
from ngram_tui.editing.session import Session
from ngram_tui.notices import tell
from ngram_tui.predictor import Kind


def _may_ask(session: Session) -> bool:
    if not session.offers.pack.corrector:
        tell("Only the blend checks spelling. Choose it as the method.")
    elif not session.offers.is_proofreading:
        tell("Spelling is not checked while suggestions are off.")
    else:
        session.buffer.move(session.buffer.cursor)  # a selection would hide the answer
        session.offers.end_typing()
        session.offers.end_dismissal()
        return True
    return False


def _answer(session: Session) -> None:
    """If the text has been read already, the answer comes with this key. Otherwise it is late."""
    session.refresh()
    if act_on_proofs(session.composer):
        session.refresh()


def mend(session: Session) -> None:
    """Show the mend of the sentence at the cursor. If it is on show already, take it."""
    if (shown := session.offer.for_accept_key) and shown.kind is Kind.MEND:
        session.accept(shown)
    elif _may_ask(session):
        session.offers.spelling.ask_for_mend()
        _answer(session)


def step_to_doubt(session: Session, step: int) -> None:
    if _may_ask(session):
        session.offers.spelling.search(step)
        _answer(session)


def keep_word(session: Session) -> None:
    """It waits for the word at the cursor to be judged, or an earlier one would be kept instead."""
    if _may_ask(session):
        session.offers.spelling.once_read = partial(_keep, session)
        _answer(session)


def _keep(session: Session) -> None:
    """A new word is added to the writer's own. In private mode it is kept only for this run."""
    from ngram_tui.predictor.personal import own_words

    spelling = session.offers.spelling
    if not (doubt := spelling.doubt_to_keep()):
        tell("No word here is underlined.")
    elif not spelling.reader.keep(doubt):
        tell(f"“{doubt.written}” stays as it is here.")
    elif session.draft.is_private:
        tell(f"“{doubt.written}” is a word until you quit. Private mode stores nothing.")
    else:
        session.change_own_words(own_words.add, [doubt.written])
        tell(f"“{doubt.written}” is now one of your words.")
    session.buffer.move(spelling.way_back() or session.buffer.cursor)
