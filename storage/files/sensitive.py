"""Tells files that exist to hold secrets by where they are and what they are called."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

from ngram_tui.storage.files.locations import real

# Password managers edit in memory-backed folders, or in temporary ones under their own names.
_ROOTS = ("/dev/shm", "/run/secrets", "/run/credentials")
_FOLDERS = """pass.* passage.* gopass* keepass* .password-store .gnupg .ssh .aws .kube""".split()
_NAMES = """.env .env.* .env-* .env_* *.env .envrc .flaskenv .netrc _netrc .pgpass .my.cnf .npmrc
    .pypirc .htpasswd .git-credentials .authinfo *.pem *.key *.gpg *.age id_rsa id_ecdsa id_ed25519
    credentials credentials.* secrets.y*ml secrets.json secrets.toml *.secret *.tfvars
    password.* passwords passwords.* lpass.* env.local env.production env.development
    env.staging *recovery?codes* *backup?codes* hosts.yml""".split()
_BACKUP = re.compile(r"^#|[~#]$|\.(?:bak|old|orig|save)$")


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in patterns)


def holds_secrets(path: Path | None) -> bool:
    """Whether the path, or the one that its links lead to, is that of a file of secrets."""
    return path is not None and any(
        _matches(_BACKUP.sub("", each.name), _NAMES)
        or any(_matches(folder, _FOLDERS) for folder in each.parent.parts)
        or any(map(each.is_relative_to, _ROOTS))
        for each in (path.absolute(), real(path))
    )
