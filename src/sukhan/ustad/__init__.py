"""What a teacher would say of the poet's own Urdu and Hindi lines."""
