"""The words around an expression that bear on its value: cues, sentences and tense."""
