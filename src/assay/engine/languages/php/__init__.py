"""PHP."""

from assay.engine.languages.language import Language
from assay.engine.languages.php.linker import PhpLinker

_CODE = r"(?s)<\?(?!xml)(=|(?i:php\s++)?(?i:echo|print)\b)?.*?(?:\?>|\Z)"

LANGUAGE = Language("php", f"{__name__}.declarations", PhpLinker, code_in_html=_CODE)
