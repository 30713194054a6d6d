"""What raw text adds to rules that already find some expressions."""
