"""Writing verse: plan, search, rank."""
