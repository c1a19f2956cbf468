"""Find where Urdu poems begin and end from the letters that their lines end in."""

from collections.abc import Iterable, Iterator
from os.path import commonprefix

Couplet = tuple[str, str]

# Letters that sources interchange, or that poets rhyme with each other.
_ALIKE = str.maketrans("آأيىئكهۂۃةں", "اایییکہہہہن")


def ending(line: str) -> str:
    """The line's letters, last first, so that lines that rhyme start alike."""
    letters = line.translate(_ALIKE).replace("یٰ", "ا")
    return "".join(filter(str.isalpha, reversed(letters)))


def shared(lines: Iterable[str]) -> int:
    """How many letters all these lines share at their ends."""
    return len(commonprefix([ending(line) for line in lines]))  # noqa: RUF071


def split_ghazals(couplets: Iterable[Couplet]) -> Iterator[list[Couplet]]:
    """Part one poet's run of couplets into ghazals."""
    ghazal: list[Couplet] = []
    for couplet in couplets:
        if ghazal and not _continues(ghazal, couplet):
            yield ghazal
            ghazal = []
        ghazal.append(couplet)
    if ghazal:
        yield ghazal


def _continues(ghazal: list[Couplet], couplet: Couplet) -> bool:
    seconds = [second for _, second in ghazal]
    rhyme = shared(seconds if len(ghazal) > 1 else ghazal[0])
    kept = shared([*seconds, couplet[1]])
    own = shared(couplet)
    if kept == 0:
        return False
    if kept < rhyme:
        # The first few rhyme words may share more letters than the qafiya asks for. Losing more
        # than that, or a matla with a longer rhyme of its own, means a new ghazal.
        return own <= kept and rhyme - kept <= 3
    # A matla after the opening run of matlas starts another ghazal with the same rhyme.
    return not (own >= max(rhyme, 4) and shared(ghazal[-1]) < rhyme and len(ghazal) >= 4)
