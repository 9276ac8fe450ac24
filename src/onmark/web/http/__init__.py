"""What all routes share: who may call them, how bodies are read, and how screens are kept up to date."""
