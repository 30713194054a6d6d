"""How the text around an expression decides its value."""
