"""The web view and the JSON API. They parse a request, call the queue or the store, and render the result."""
