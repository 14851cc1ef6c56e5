"""The audit with a model: Analysis and Verification agents, which work on the engine's facts."""
