"""Facts about code. The engine never calls a model."""
