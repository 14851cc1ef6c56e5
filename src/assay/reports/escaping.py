"""Makes foreign text safe to print."""


def inert(text: str) -> str:
    """The text with control codes, direction marks and other invisible characters spelled out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
