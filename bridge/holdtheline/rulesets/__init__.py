"""The two rulesets, and what they have in common."""
