"""Videos dropped on the dashboard: taking them in, reading them in the background, and showing them again."""
