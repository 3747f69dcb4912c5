"""War Council."""
