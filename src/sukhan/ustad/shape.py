"""A poem as a whole: its form, its rhymes, its matla and maqta, and the advice they call for."""

from collections import defaultdict
from dataclasses import dataclass, field

from sukhan.errors import InputError
from sukhan.languages.forms import forms
from sukhan.languages.hindustani import bundled, qafiya
from sukhan.languages.hindustani.reader import Reader
from sukhan.prosody.form import MOST_COUPLETS, Form
from sukhan.ustad.hearing import HeardLine, Hearing
from sukhan.ustad.report import Fault
from sukhan.ustad.zameen import Zameen, find_zameen, rhyme_word, rhymes


@dataclass
class Shape:
    form: str | None = None
    zameen: Zameen | None = None
    matla: bool = False
    takhallus: str | None = None
    faults: list[Fault] = field(default_factory=list)


def find_shape(hearing: Hearing, form: Form | None, reader: Reader) -> Shape:
    """Hold the poem to `form`; or, given none, to a form that it plainly means to keep."""
    lines = {number: line for number, line in enumerate(hearing.lines, 1)}
    if hearing.metre and hearing.metre.counting:
        return _matrik(hearing.metre.id, lines, reader)
    if form and form.name not in ("ghazal", "sher"):
        return _in_form(form, lines, reader)
    if len(lines) < 2:
        return Shape(form.name if form else "misra")
    ghazal = _ghazal(lines, reader, insist=form is not None)
    if ghazal.zameen and hearing.metre and hearing.metre.id == "rubai" and len(lines) == 4:
        ghazal.form = "rubai"
    if ghazal.zameen or form or len(lines) == 2:
        return ghazal
    for name, size in (("musaddas", 6), ("masnavi", 2)):
        if len(lines) % size == 0 and len(lines) <= 2 * MOST_COUPLETS:
            shape = _in_form(forms()[name], lines, reader)
            if sum(fault.severity == "error" for fault in shape.faults) <= len(lines) / 6:
                return shape
    return Shape()


def _ghazal(lines: dict[int, HeardLine], reader: Reader, insist: bool) -> Shape:
    seconds = {number: line for number, line in lines.items() if number % 2 == 0}
    opened = find_zameen({1: lines[1]} | seconds, reader)
    first_errors = [
        fault.kind for fault in opened.faults if fault.line == 1 and fault.severity == "error"
    ]
    # A first line with the radif means to be a matla, even if its qafiya fails.
    matla = not first_errors or (
        first_errors == ["qafiya"] and opened.length > 0 and len(seconds) > 1
    )
    if len(seconds) == 1 and (opened.errors or not matla):
        return Shape("sher", takhallus=_takhallus(lines))
    zameen = opened if matla else find_zameen(seconds, reader)
    if not insist and zameen.errors > (len(seconds) + matla) * (0.5 if zameen.length else 0.34):
        return Shape()
    shape = Shape(
        "ghazal" if len(seconds) > 1 else "sher",
        zameen,
        matla,
        _takhallus(lines),
        list(zameen.faults),
    )
    if matla:
        shape.faults += _ita(zameen, lines)
    else:
        message = "There is no matla: in a ghazal the first line also keeps the qafiya and radif."
        shape.faults.append(Fault("matla", "advice", "", message, 1))
    if len(lines) % 2:
        shape.faults.append(
            Fault("form", "advice", "", "The last couplet lacks its second line.", len(lines))
        )
    for number in range(3, len(lines) + 1, 2) if zameen.length else ():
        shape.faults += _taqabul(zameen, lines[number], number, reader)
    return shape


def _in_form(form: Form, lines: dict[int, HeardLine], reader: Reader) -> Shape:
    try:
        names = [
            name
            for stanza in form.rhymes(len(lines) // 2 if form.couplets else None)
            for name in stanza
        ]
    except InputError:
        names = []
    shape = Shape(form.name)
    if len(names) != len(lines):
        message = f"{len(lines)} lines do not make a {form.name} ({' '.join(form.stanzas)})."
        shape.faults.append(Fault("form", "error", "", message))
    groups: dict[str, dict[int, HeardLine]] = defaultdict(dict)
    for name, number in zip(names, lines, strict=False):
        if name:
            groups[name][number] = lines[number]
    zameens = [find_zameen(group, reader) for group in groups.values() if len(group) > 1]
    shape.faults += [fault for zameen in zameens for fault in zameen.faults]
    shape.zameen = zameens[0] if len(zameens) == 1 else None
    return shape


def _matrik(name: str, lines: dict[int, HeardLine], reader: Reader) -> Shape:
    """The padas that should rhyme: in pairs, at the 11s of a doha or soratha, or all of a chaupai."""
    padas: list[tuple[int, HeardLine]] = []
    for number, line in lines.items():
        padas += [(number, pada) for pada in _padas(line, name)]
    faults = []
    for (_, first), (number, second) in zip(padas[::2], padas[1::2], strict=False):
        if (
            first.fit
            and second.fit
            and qafiya.ending(first.words[-1]) != qafiya.ending(second.words[-1])
        ):
            message = f"{second.words[-1].roman} does not rhyme with {first.words[-1].roman}."
            faults.append(Fault("rhyme", "advice", second.typed(second.arcs[-1]), message, number))
    return Shape(name, faults=faults)


def _padas(line: HeardLine, name: str) -> list[HeardLine]:
    """The line's rhyming padas, each as a line that stops there."""
    if not line.fit:
        return [line]
    ends, matras = [], 0
    for at, step in enumerate(line.fit.steps, 1):
        matras += len(step.reading.pattern) + step.reading.pattern.count("=")
        whole = at == len(line.fit.steps)
        if (
            matras % 16 == 0
            if name == "chaupai"
            else matras == 11
            if name == "soratha"
            else whole and matras != 13
        ):
            pada = HeardLine(line.text, line.lattice, line.fit)
            pada.arcs = line.arcs[:at]
            ends.append(pada)
    return ends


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
        message = f"{first.roman} and {second.roman} agree only in their endings; in a matla the stems should rhyme."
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
        message = "A couplet's first line ends in the radif, and so sounds like a matla without being one."
    elif qafiya.ending(line.words[-1]) == qafiya.ending(last):
        message = f"A couplet's first line ends in the sound of the radif's {last.roman} (a partial taqabul)."
    else:
        return []
    return [Fault("taqabul-e-radifain", "advice", line.typed(line.arcs[-1]), message, number)]


def _takhallus(lines: dict[int, HeardLine]) -> str | None:
    """A word of the last couplet that is marked as a pen name, or that nearly always is one."""
    couplet = [(line, arc) for line in list(lines.values())[-2:] for arc in line.arcs]
    pen_names = bundled.lexicon().index("joins")
    marked = [line.typed(arc) for line, arc in couplet if line.token(arc).takhallus]
    known = [line.typed(arc) for line, arc in couplet if arc.word.urdu in pen_names]
    return next((name.replace("\u0614", "") for name in marked + known), None)
