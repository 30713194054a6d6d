"""Calendar arithmetic, and values as TIMEX3 writes them."""
