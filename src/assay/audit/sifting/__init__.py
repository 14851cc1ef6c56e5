"""Which findings a report lists: those that are selected, new, and not accepted by the project."""
