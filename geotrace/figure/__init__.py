"""Figures, the facts about them, and their texts and drawings."""
