"""Follows findings from one audit of a project to the next, and carries their triage along."""
