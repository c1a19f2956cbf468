"""The functions that need only the word tables."""

from pathlib import Path

from sukhan.errors import InputError
from sukhan.languages import forms as form_files
from sukhan.languages.hindustani import bahr, matra
from sukhan.languages.hindustani.spelling import find_script
from sukhan.prosody.form import Form
from sukhan.prosody.metre import Metre
from sukhan.ustad import taught, words
from sukhan.ustad import transliterate as scripts
from sukhan.ustad.report import Scansion
from sukhan.ustad.scan import hear_text, scan_poem

LANGUAGES = ("ur", "hi")
MOST_RESULTS = 1000


def scan(
    text: str,
    *,
    metre: str | None = None,
    form: str | Path | None = None,
    language: str | None = None,
) -> list[Scansion]:
    """Scan each poem of a text. A line of `---` parts poems."""
    check_language(language)
    shape, metres = _read_form(form)
    if metre is not None:
        metres = [bahr.find_metre(metre)]
    reader = taught.reader()
    return [scan_poem(poem, shape, language, reader) for poem in hear_text(text, reader, metres)]


def transliterate(text: str, to: str) -> str:
    """The text in `urdu`, `devanagari` or `roman`, keeping its layout and foreign words."""
    return scripts.transliterate(text, find_script(to, "--to"), taught.reader())


def rhymes(
    word: str,
    *,
    weight: str | None = None,
    topic: str | None = None,
    script: str | None = None,
    most: int = 40,
) -> list[words.RhymeWord]:
    """Qafiyas for a word: the truest kind first, then the commonest or nearest the topic."""
    wanted = None if script is None else find_script(script)
    return words.rhymes(word, weight, topic, wanted, check_most(most), taught.reader())


def related(
    topic: str,
    *,
    weight: str | None = None,
    language: str | None = None,
    script: str | None = None,
    most: int = 20,
) -> list[words.ScoredWord]:
    """Words near in meaning to a topic given in Urdu, Hindi or English."""
    check_language(language)
    script = script or {"ur": "urdu", "hi": "devanagari"}.get(language or "")
    wanted = None if script is None else find_script(script)
    return words.related(topic, weight, wanted, check_most(most), taught.reader())


def metres() -> list[Metre]:
    return [*bahr.metres().values(), *matra.metres().values()]


def forms() -> list[Form]:
    return list(form_files.forms().values())


def _read_form(wanted: str | Path | None) -> tuple[Form | None, list[Metre]]:
    """The form to hold a poem to, and its metre if it has only one."""
    if wanted is None:
        return None, []
    if (name := str(wanted).strip().lower()) in matra.NAMES:
        return None, [bahr.find_metre(name)]
    form = form_files.find_form(wanted)
    check_language(form.language)
    metres = [bahr.find_metre(id) for id in form.metres]
    return form, metres if len(metres) == 1 else []


def check_language(language: str | None) -> None:
    if language not in (None, *LANGUAGES):
        raise InputError(f"Sukhan knows Urdu (ur) and Hindi (hi), not {language!r}.")


def check_most(most: int) -> int:
    if not 1 <= most <= MOST_RESULTS:
        raise InputError(f"--count must be between 1 and {MOST_RESULTS}.")
    return most
