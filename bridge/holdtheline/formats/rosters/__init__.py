"""BattleScribe and New Recruit rosters, as indoor units."""
