"""Cards, and the release to the Hub."""
