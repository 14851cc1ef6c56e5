"""JavaScript and TypeScript, with JSX."""

from assay.engine.languages.javascript.linker import JavaScriptLinker
from assay.engine.languages.javascript.modules import lower
from assay.engine.languages.language import Language

LANGUAGE = Language("javascript", lower, JavaScriptLinker)
