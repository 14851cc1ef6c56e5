"""PHP."""

from assay.engine.languages.language import Language
from assay.engine.languages.php.linker import PhpLinker

LANGUAGE = Language("php", f"{__name__}.declarations", PhpLinker)
