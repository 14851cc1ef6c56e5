"""Confirms a finding by running the real code in a sandbox."""
