"""The pages. They are rendered here, and their one script only calls the API and draws a run's events."""
