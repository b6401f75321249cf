"""From a page to its problems: which ink is text, what it says, and which figure goes with it."""
