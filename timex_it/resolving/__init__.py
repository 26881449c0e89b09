"""From meanings to values, against the time of speaking and the time of the story."""
