"""Text as the patterns see it: pieces, annotation layers and word similarity."""
