"""What a Palladium fight is made of."""
