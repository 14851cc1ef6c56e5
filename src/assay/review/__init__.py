"""Review in rounds. Models only review: code merges, counts the votes and decides when to stop."""
