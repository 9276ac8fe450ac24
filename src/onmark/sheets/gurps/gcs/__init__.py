"""GCS character sheets."""
