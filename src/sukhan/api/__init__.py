"""The public functions: they check options, and put the rooms of the house together."""
