"""Assay audits source code for security flaws."""

# Every parsing worker imports this module, so the API is imported on first use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from assay import reports, team
    from assay.audit.api import run_audit
    from assay.audit.report import Report
    from assay.errors import UsageError
    from assay.findings import Finding
    from assay.review.api import run_review
    from assay.review.report import Review

__version__ = "0.1.0"
__all__ = ["Finding", "Report", "Review", "UsageError", "reports", "run_audit", "run_review", "team"]

_HOMES = {
    "Finding": "assay.findings",
    "Report": "assay.audit.report",
    "Review": "assay.review.report",
    "UsageError": "assay.errors",
    "run_audit": "assay.audit.api",
    "run_review": "assay.review.api",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in ("reports", "team"):
            return import_module(f"assay.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
