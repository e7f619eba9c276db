"""Mends text by the first suggestion of Aspell or Hunspell, for `benchmarks.mend`.

python -m benchmarks.peers.spell_checker PROGRAM < typed.txt
"""

import json
import re
import subprocess
import sys

_WORD = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*")
# Both speak Ispell's protocol, in which a line about a wrong word is "& WORD N PLACE: BEST, ...".
_SUGGESTION = re.compile(r"(?m)^& (\S+) \d+ \d+: ([^,\n]+)")


def main():
    text = sys.stdin.read()
    asked = "".join(f"^{word}\n" for word in sorted(set(_WORD.findall(text))))
    command = [sys.argv[1], "-a", "-d", "en_US"]
    done = subprocess.run(command, input=asked, capture_output=True, text=True, check=True)
    first = dict(_SUGGESTION.findall(done.stdout))
    print(json.dumps({"text": _WORD.sub(lambda word: first.get(word[0], word[0]), text)}))


if __name__ == "__main__":
    main()
