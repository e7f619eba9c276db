"""Makes substitutes for the corpora from the docstrings of Python's standard library."""

import ast
import gzip
import re
import sysconfig
from pathlib import Path

FILES = (
    "swiftkey-train.txt.gz",
    "swiftkey-tune.txt",
    "swiftkey-test.txt",
    "one-writer-past.txt",
    "one-writer-next.txt",
)
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
_CODE = re.compile(r">>>|[={}|\\_]|--")


def _paragraphs(*patterns):
    library = Path(sysconfig.get_path("stdlib"))
    blocks = (
        " ".join(block.split())
        for pattern in patterns
        for path in sorted(library.glob(pattern))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, _DOCUMENTED)
        for block in (ast.get_docstring(node) or "").split("\n\n")
    )
    prose = (block for block in blocks if block.count(" ") > 5 and not _CODE.search(block))
    return [f"{block}\n" for block in dict.fromkeys(prose)]


def write_stand_in(folder):
    folder.mkdir()
    mixed, long = _paragraphs("*.py"), _paragraphs("email/*.py", "logging/*.py", "asyncio/*.py")
    train = [line for place, line in enumerate(mixed) if place % 10 > 1]
    cut = len(long) * 4 // 5
    parts = train, mixed[::10], mixed[1::10], long[:cut], long[cut:]
    for name, lines in zip(FILES, parts, strict=True):
        data = "".join(lines).encode()
        (folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
