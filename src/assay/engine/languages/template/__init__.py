"""Pages: server-side templates, plain HTML with its scripts, and single-file components."""

from assay.engine.languages import TEMPLATE
from assay.engine.languages.language import Language, Linker

LANGUAGE = Language(TEMPLATE, f"{__name__}.dialects", Linker, embeds=("javascript",))
