"""One folder a language: its spelling, readings, rhyme, metres and forms."""
