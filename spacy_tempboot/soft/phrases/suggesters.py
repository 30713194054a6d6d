from .sources import PhraseSource, SlotSource

__all__ = ["PhraseSource", "SlotSource"]
