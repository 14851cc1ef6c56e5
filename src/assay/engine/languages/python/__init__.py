"""Python, from 2.7 to 3.13."""

from assay.engine.languages.language import Language
from assay.engine.languages.python.linker import PythonLinker

LANGUAGE = Language("python", f"{__name__}.modules", PythonLinker)
