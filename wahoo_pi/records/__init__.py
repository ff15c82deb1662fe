"""These modules tell of games: text records, JSON, summaries, people and standings."""
