"""The XML sheets that GCS wrote until 2020."""
