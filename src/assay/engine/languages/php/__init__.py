"""PHP."""

from assay.engine.languages.language import Language
from assay.engine.languages.php.declarations import lower
from assay.engine.languages.php.linker import PhpLinker

LANGUAGE = Language("php", lower, PhpLinker)
