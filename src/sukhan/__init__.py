"""Sukhan, a poet's companion. Each function is imported only when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sukhan.errors import InputError, SukhanError, UnmetRequestError

if TYPE_CHECKING:
    from sukhan.analysis.evaluate import evaluate
    from sukhan.api.composing import compose, open_desk, repair, suggest
    from sukhan.api.reading import forms, metres, related, rhymes, scan, transliterate
    from sukhan.library.download import download
    from sukhan.ustad.taught import forget, taught, teach

__all__ = [
    "InputError", "SukhanError", "UnmetRequestError", "compose", "download", "evaluate", "forget",
    "forms", "metres", "open_desk", "related", "repair", "rhymes", "scan", "suggest", "taught",
    "teach", "transliterate",
]  # fmt: skip

_HOMES = {
    "analysis.evaluate": ("evaluate",),
    "api.composing": ("compose", "open_desk", "repair", "suggest"),
    "api.reading": ("forms", "metres", "related", "rhymes", "scan", "transliterate"),
    "library.download": ("download",),
    "ustad.taught": ("forget", "taught", "teach"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"sukhan.{module}"), name)
    raise AttributeError(f"module 'sukhan' has no attribute {name!r}")
