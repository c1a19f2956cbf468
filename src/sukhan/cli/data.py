"""The commands that fetch corpora and measure Sukhan on them."""

from pathlib import Path
from typing import Annotated

import typer

import sukhan
from sukhan.cli.common import Json, note, print_json

library = typer.Typer(
    help="The corpora on this machine.", no_args_is_help=True, rich_markup_mode=None
)


@library.command()
def download(
    ids: Annotated[
        list[str] | None, typer.Argument(help="By default, every Urdu and Hindi source.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Fetch corpora from GitHub, or from SUKHAN_MIRROR, and check their digests."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TaskID

    tasks: dict[str, TaskID] = {}
    with Progress(
        "{task.description}", BarColumn(), DownloadColumn(), console=Console(stderr=True)
    ) as bars:

        def progress(id: str, done: int, total: int | None) -> None:
            if id not in tasks:
                tasks[id] = bars.add_task(id)
            bars.update(tasks[id], completed=done, total=total)

        stored = sukhan.download(ids or (), progress=progress)
    for source in stored:
        if as_json:
            print_json(
                {
                    "id": source.id,
                    "path": str(source.path),
                    "size": source.size,
                    "fetched": source.fetched,
                }
            )
        else:
            print(f"{source.id}: {'downloaded' if source.fetched else 'already here'}")


def evaluate(
    what: Annotated[
        str, typer.Argument(help="scansion, rhyme, transliteration, repair or composition.")
    ],
    split: Annotated[str, typer.Option(help="Which held-out poets: test or validation.")] = "test",
    labels: Annotated[
        Path | None, typer.Option(help="For scansion: a TSV of ghazals' known metres.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(min=1, help="For repair and composition: how many trials.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Seeds the trials.")] = 0,
    as_json: Json = False,
) -> None:
    """Measure Sukhan on poets whose verse trained nothing."""
    note("Measuring…")
    figures = sukhan.evaluate(what, split=split, labels=labels, count=count, seed=seed)
    if as_json:
        print_json({"figures": [figure._asdict() for figure in figures]})
    else:
        for figure in figures:
            print(f"{figure.name:<72}{figure.shown:>9}  of {figure.cases:,}")
