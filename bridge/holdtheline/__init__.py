"""Hold the Line: one rules engine behind two tables. Only `holdtheline.client` is public."""
