"""One agent: a model, typed tools and a validated answer, inside a hard budget."""

import os

# Assay contacts no one but the model that the user names, and prints nothing but its own output.
os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")
os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")
