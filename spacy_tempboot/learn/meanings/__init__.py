"""Learning rules with meanings from seeds such as `q8h => every 8 hours`."""
