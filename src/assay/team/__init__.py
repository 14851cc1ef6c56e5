"""Teams of agents. Audits, reviews and delegated work all run on the one fan-out."""
