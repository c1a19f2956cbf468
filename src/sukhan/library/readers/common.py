"""What the readers share."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

Files = dict[str, bytes]
"""A source's files, by their sorted paths in its repository."""

Lines = tuple[str, ...]


def lines_of(text: str) -> Lines:
    """The lines that are not blank, without their outer space."""
    return tuple(stripped for line in text.splitlines() if (stripped := line.strip()))


def stem(path: str) -> str:
    return PurePosixPath(path).stem


def csv_rows(text: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""))


def parallel(versions: Mapping[str, Lines]) -> dict[str, Lines]:
    """The versions with the commonest number of lines. In a tie, the earliest version decides."""
    lengths = Counter(len(lines) for lines in versions.values() if lines)
    agreed = max(lengths, key=lengths.__getitem__, default=None)
    return {name: lines for name, lines in versions.items() if len(lines) == agreed}
