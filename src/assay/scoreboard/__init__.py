"""Accuracy, tokens and time of the real pipeline on labelled suites."""
