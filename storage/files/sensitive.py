"""Tells files that exist to hold secrets by where they are and what they are called."""

import re
import unicodedata
from fnmatch import fnmatchcase
from pathlib import Path

from ngram_tui.storage.files.locations import real

# Password managers edit in memory-backed folders, or in temporary ones under their own names.
_ROOTS = ("/dev/shm", "/run/secrets", "/run/credentials")
_FOLDERS = """pass.* passage.* gopass* keepass* .password-store .gnupg .ssh .aws .kube""".split()
_NAMES = """.env .env.* .env-* .env_* *.env .envrc .flaskenv .netrc _netrc .pgpass .my.cnf .npmrc
    .pypirc .htpasswd .git-credentials .authinfo *.pem *.key *.gpg *.age id_rsa id_ecdsa id_ed25519
    credentials credentials.* secrets.y*ml secrets.json secrets.toml *.secret *.tfvars
    password.* passwords.* lpass.* env.local env.production env.development env.staging
    *recovery?codes* *backup?codes* hosts.yml secrets.txt *.kdbx *.1pux *.1pif
    bitwarden?export* lastpass?export* 1password*export*""".split()
# People name a list of secrets by what it holds, with a word or two before that at most, as in
# "Chrome Passwords (1)". A longer name is taken for the title of an essay.
_is_list_of_secrets = re.compile(
    r"(?:\w+ ){0,2}"
    r"(?:passwords?|passphrases?|passcodes?|pwd?s?|logins|credentials|2fa(?: codes)?"
    r"|(?:api|secret|private|recovery) ?keys?|(?:seed|recovery) ?phrases?"
    r"|passw(?:ö|oe)rter|zugangsdaten|wachtwoorden|mots de passe|contraseñas|senhas|hasła|пароли)"
    r"(?: (?:list|copy|old|new|backup|export))*"
).fullmatch
_NAME_WORD = re.compile(r"2fa|[^\W\d_]+")
_BACKUP = re.compile(r"^#|[~#]$|\.(?:bak|old|orig|save)$")


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in patterns)


def _is_secret_name(name: str) -> bool:
    # macOS stores accents apart from their letters.
    name = unicodedata.normalize("NFC", _BACKUP.sub("", name)).lower()
    words = _NAME_WORD.findall(Path(name).stem)
    return _matches(name, _NAMES) or bool(_is_list_of_secrets(" ".join(words)))


def holds_secrets(path: Path | None) -> bool:
    """Whether the path, or the one that its links lead to, is that of a file of secrets."""
    return path is not None and any(
        _is_secret_name(each.name)
        or any(_matches(folder, _FOLDERS) for folder in each.parent.parts)
        or any(map(each.is_relative_to, _ROOTS))
        for each in (path.absolute(), real(path))
    )
