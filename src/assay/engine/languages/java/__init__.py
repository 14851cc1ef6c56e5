"""Java."""

from assay.engine.languages.java.linker import JavaLinker
from assay.engine.languages.language import Language

LANGUAGE = Language("java", f"{__name__}.declarations", JavaLinker)
