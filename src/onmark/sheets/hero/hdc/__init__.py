"""Hero Designer characters (.hdc), 5th and 6th edition."""
