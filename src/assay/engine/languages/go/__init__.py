"""Go."""

from assay.engine.languages.go.linker import GoLinker
from assay.engine.languages.language import Language

LANGUAGE = Language("go", f"{__name__}.declarations", GoLinker)
