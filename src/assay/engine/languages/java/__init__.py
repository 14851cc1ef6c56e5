"""Java."""

from assay.engine.languages.java.declarations import lower
from assay.engine.languages.java.linker import JavaLinker
from assay.engine.languages.language import Language

LANGUAGE = Language("java", lower, JavaLinker)
