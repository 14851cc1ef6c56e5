"""JavaScript and TypeScript, with JSX."""

from assay.engine.languages.javascript.linker import JavaScriptLinker
from assay.engine.languages.language import Language

LANGUAGE = Language("javascript", f"{__name__}.modules", JavaScriptLinker)
