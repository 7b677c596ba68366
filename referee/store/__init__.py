"""The stored matches, in SQLite. docs/reference/store.md describes the format."""
