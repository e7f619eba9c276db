"""Whether a digit takes a candidate or types itself, under Fewest keys."""

import regex

CHOOSING_DIGITS = "123456789"
_REACH = 64  # characters before the cursor that are looked at
_number_goes_on = regex.compile(
    r"""(?: \d\S*                            # inside a number: 10:3
          | \d\)?\h+(?:[-–/]\h*)?            # between the groups of a phone number: +44 20
          | [\#+(\p{Currency_Symbol}]        # after a sign that begins one
          | (?<!\S)[-−.]                     # -5 and .5
        )$""",
    regex.VERBOSE,
).search


def types_itself(before: str) -> bool:
    """Whether a digit that follows this text is part of a number, and so takes no candidate."""
    return _number_goes_on(before[-_REACH:]) is not None
