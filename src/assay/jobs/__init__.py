"""Audits and reviews as jobs: what may be ordered, the queue, and the workers that take jobs from it."""
