"""How findings are matched with labels, one kind of suite a module."""
