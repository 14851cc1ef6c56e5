"""What the checks on routes share: the routes themselves, who may call them, and what they do to records."""
