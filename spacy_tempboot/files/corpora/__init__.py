"""The public corpora, in the forms that their authors ship, and their benchmark splits."""
