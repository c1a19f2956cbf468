"""The commands that write: compose, suggest and repair."""

from pathlib import Path
from typing import Annotated, Any

import typer

import sukhan
from sukhan.cli import show
from sukhan.cli.common import (
    File,
    Json,
    Like,
    Metre,
    Most,
    Script,
    Topic,
    note,
    print_json,
    read_text,
)
from sukhan.errors import InputError

MOST_POEMS = 1000


def _text(help: str) -> Any:
    return typer.Option(help=help)


def compose(
    form: Annotated[
        str, typer.Argument(help="One of `sukhan forms`, or a .toml form file.")
    ] = "ghazal",
    topic: Topic = None,
    prefix: Annotated[str | None, _text("The poem's opening words.")] = None,
    metre: Metre = None,
    like: Like = None,
    radif: Annotated[str | None, _text("The words that end each rhyming line, or none.")] = None,
    qafiya: Annotated[str | None, _text("A rhyme word to use; the others rhyme with it.")] = None,
    takhallus: Annotated[str | None, _text("A pen name for the last couplet.")] = None,
    poet: Annotated[str | None, _text("Lean toward this poet's manner.")] = None,
    first: Annotated[str | None, _text("Your first line, for a sher that needs a second.")] = None,
    second: Annotated[str | None, _text("Your second line, for a sher that needs a first.")] = None,
    continuing: Annotated[
        Path | None, typer.Option("--continue", help="A file with your ghazal, to add couplets to.")
    ] = None,
    couplets: Annotated[int | None, _text("How many couplets to write.")] = None,
    count: Annotated[int, typer.Option(min=1, max=MOST_POEMS, help="How many poems.")] = 1,
    seed: Annotated[
        int | None, _text("Repeats a poem. Each further poem takes the next seed.")
    ] = None,
    temperature: Annotated[
        float, _text("From 0, the safest words, to 3, the most adventurous.")
    ] = 1.0,
    effort: Annotated[str, _text("quick, normal or best.")] = "normal",
    script: Script = None,
    interactive: Annotated[
        bool, typer.Option("--interactive", help="Choose each word yourself.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write a line, a couplet or a poem."""
    options: dict[str, Any] = {
        "topic": topic, "prefix": prefix, "metre": metre, "like": like, "radif": radif,
        "qafiya": qafiya, "takhallus": takhallus, "poet": poet, "first": first, "second": second,
        "couplets": couplets, "script": script, "temperature": temperature, "effort": effort,
        "continuing": continuing and read_text(continuing),
    }  # fmt: skip
    if interactive:
        if count != 1 or temperature != 1.0 or effort != "normal":
            raise InputError("--count, --temperature and --effort do not apply with --interactive.")
        from sukhan.cli.interactive import write_together

        return write_together(form, options, seed, as_json)
    for number in range(count):
        poem = sukhan.compose(form, seed=seed, **options)
        seed = poem.seed + 1
        if as_json:
            print_json(poem.to_json())
        else:
            print("---\n" * bool(number) + str(poem), flush=True)
            guessed = f" · radif {poem.radif or 'none'}" if like or continuing else ""
            manner = f" · after {poem.poet}" if poem.poet else ""
            note(f"\n{show.metre_title(poem.metre)}{manner} · seed {poem.seed}{guessed}")
    return None


def suggest(
    text: Annotated[str, typer.Argument(help="The line so far, after any lines before it.")],
    metre: Metre = None,
    like: Like = None,
    topic: Topic = None,
    most: Most = 10,
    as_json: Json = False,
) -> None:
    """The best next words from which the line can still end in metre and rhyme."""
    words = sukhan.suggest(text, metre=metre, like=like, topic=topic, most=most)
    show.scored_words(words, as_json, "The line is complete.")


def repair(file: File = None, metre: Metre = None, most: Most = 5, as_json: Json = False) -> None:
    """The smallest changes that make broken lines scan."""
    for number, poem in enumerate(sukhan.repair(read_text(file), metre=metre, most=most)):
        if as_json:
            print_json(poem.to_json())
        else:
            print("---\n" * bool(number), end="")
            show.repair(poem)
