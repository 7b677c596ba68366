"""The dashboard's requests and responses as TypeScript declarations, for checking its scripts."""
