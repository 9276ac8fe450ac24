"""Where a fight is kept: its file, its entries and its history."""
