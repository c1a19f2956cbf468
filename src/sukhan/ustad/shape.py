"""A poem as a whole: its form, its rhymes, its matla and maqta, and the advice they call for."""

from collections import defaultdict
from dataclasses import dataclass, field

from sukhan.languages.forms import forms
from sukhan.languages.hindustani import bundled, qafiya
from sukhan.languages.hindustani.reader import Reader
from sukhan.prosody.form import Form
from sukhan.ustad import padas
from sukhan.ustad.hearing import HeardLine, Hearing
from sukhan.ustad.report import Fault, count_errors
from sukhan.ustad.zameen import Zameen, find_zameen, rhyme_word, rhymes


@dataclass
class Shape:
    form: str | None = None
    zameen: Zameen | None = None
    matla: bool = False
    takhallus: str | None = None
    faults: list[Fault] = field(default_factory=list)

    @property
    def errors(self) -> int:
        return count_errors(self.faults)


def find_shape(hearing: Hearing, form: Form | None, reader: Reader) -> Shape:
    """Hold the poem to `form`; or, given none, to a form that it plainly means to keep."""
    lines, metre = dict(enumerate(hearing.lines, 1)), hearing.metre
    if metre and metre.counting and (not form or metre.id in form.metres):
        return Shape(metre.id, faults=list(padas.rhyme_faults(lines, metre, reader)))
    if form == forms()["ghazal"] and len(lines) > 1:
        return _ghazal(lines, reader, insist=True)
    if len(lines) == 2 and form in (None, forms()["sher"]):
        return _ghazal(lines, reader, insist=False)
    if form:
        return _in_form(form, lines, reader)
    if len(lines) == 1:
        return Shape("misra")
    ghazal = _ghazal(lines, reader, insist=False)
    if ghazal.zameen and metre and metre.id == "rubai" and len(lines) == 4:
        ghazal.form = "rubai"
        return ghazal
    if ghazal.zameen and not ghazal.errors:
        return ghazal
    for name in ("musaddas", "masnavi"):
        if sum(map(len, forms()[name].scheme(len(lines)))) == len(lines):
            shape = _in_form(forms()[name], lines, reader)
            if shape.errors <= len(lines) / 6 and not 0 < ghazal.errors <= shape.errors:
                return shape
    return ghazal


def _ghazal(lines: dict[int, HeardLine], reader: Reader, insist: bool) -> Shape:
    """Unless told to `insist`, give up on a poem whose rhymes mostly fail."""
    seconds = {number: line for number, line in lines.items() if number % 2 == 0}
    lone = len(seconds) == 1
    opened = find_zameen({1: lines[1]} | seconds, reader)
    first_errors = [f.kind for f in opened.faults if f.line == 1 and f.severity == "error"]
    # A first line with the radif means to be a matla, even if its qafiya fails.
    matla = lone or not first_errors or (first_errors == ["qafiya"] and opened.length > 0)
    if lone and opened.errors and not insist:
        return Shape("sher", takhallus=_takhallus(lines))
    zameen = opened if matla else find_zameen(seconds, reader)
    if not insist and zameen.errors > (len(seconds) + matla) * (0.5 if zameen.length else 0.34):
        return Shape()
    faults = list(zameen.faults)
    if matla:
        faults += _ita(zameen, lines)
    else:
        message = "There is no matla: in a ghazal the first line also keeps the qafiya and radif."
        faults.append(Fault("matla", "advice", "", message, 1))
    if len(lines) % 2:
        message = "The last couplet lacks its second line."
        faults.append(Fault("form", "advice", "", message, len(lines)))
    if zameen.length:
        for number in range(3, len(lines) + 1, 2):
            faults += _taqabul(zameen, lines[number], number, reader)
    name = "sher" if lone and not insist else "ghazal"
    return Shape(name, zameen, matla, _takhallus(lines), faults)


def _in_form(form: Form, lines: dict[int, HeardLine], reader: Reader) -> Shape:
    names = [name for stanza in form.scheme(len(lines)) for name in stanza]
    shape = Shape(form.name)
    if len(names) != len(lines):
        message = (
            f"A {form.name} ({' '.join(form.stanzas)}) needs {len(names)} lines here, "
            f"not {len(lines)}."
        )
        shape.faults.append(Fault("form", "error", "", message))
    groups: dict[str, dict[int, HeardLine]] = defaultdict(dict)
    for name, number in zip(names, lines, strict=False):
        if name:
            groups[name][number] = lines[number]
    zameens = [find_zameen(group, reader) for group in groups.values() if len(group) > 1]
    shape.faults += [fault for zameen in zameens for fault in zameen.faults]
    shape.zameen = zameens[0] if len(zameens) == 1 else None
    return shape


def _ita(zameen: Zameen, lines: dict[int, HeardLine]) -> list[Fault]:
    if not {1, 2} <= zameen.qafiyas.keys():
        return []
    first, second = (zameen.qafiyas[number].ways[0] for number in (1, 2))
    tag = bundled.senses().tag
    if first.sound == second.sound:
        message = f"The matla rhymes {first.roman} with itself."
    elif rhymes(zameen, zameen.qafiyas[1]) and qafiya.is_ita(
        first, tag(first), second, tag(second)
    ):
        message = (
            f"{first.roman} and {second.roman} agree only in their endings; "
            "in a matla the stems should rhyme."
        )
    else:
        return []
    return [Fault("ita", "advice", lines[2].typed(zameen.qafiyas[2].arc), message, 2)]


def _taqabul(zameen: Zameen, line: HeardLine, number: int, reader: Reader) -> list[Fault]:
    if not line.arcs:
        return []
    word, last = rhyme_word(zameen, line, reader), zameen.radif_arcs[-1].word
    if word and rhymes(zameen, word):
        return []  # a further matla
    if word:
        message = "This first line ends in the radif, so it sounds like a matla but is not one."
    elif qafiya.ending(line.words[-1]) == qafiya.ending(last):
        message = f"This first line ends in the sound of the radif's {last.roman} (a partial case)."
    else:
        return []
    return [Fault("taqabul-e-radifain", "advice", line.typed(line.arcs[-1]), message, number)]


def _takhallus(lines: dict[int, HeardLine]) -> str | None:
    """A word of the last couplet that is marked as a pen name, or that nearly always is one."""
    couplet = [(line, arc) for line in list(lines.values())[-2:] for arc in line.arcs]
    pen_names = bundled.lexicon().index("pen-names")
    marked = [line.typed(arc) for line, arc in couplet if line.token(arc).takhallus]
    known = [line.typed(arc) for line, arc in couplet if arc.word.urdu in pen_names]
    return next((name.replace("\u0614", "") for name in marked + known), None)
