"""The corpora: what there is, how it is fetched and stored, and how it is read."""
