"""Assay audits source code for security flaws."""
