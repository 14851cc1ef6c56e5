"""Other scanners' results, as candidates."""
