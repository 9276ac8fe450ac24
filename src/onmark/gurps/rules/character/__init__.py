"""A fighter by himself: his scores, gear, body and powers."""
