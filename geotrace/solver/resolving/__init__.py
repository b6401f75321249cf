"""From a problem as given to one in points alone: names resolved, compound facts lowered."""
