"""Go."""

from assay.engine.languages.go.declarations import lower
from assay.engine.languages.go.linker import GoLinker
from assay.engine.languages.language import Language

LANGUAGE = Language("go", lower, GoLinker)
