"""Planning Urdu and Hindi poems: the poet's request, the zameen and the theme."""
