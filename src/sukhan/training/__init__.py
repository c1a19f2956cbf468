"""Rebuilds every bundled file from the pinned corpora. The only place that imports torch."""
