"""The tool-call benchmark: cases, the arms that attempt them, and scoring that needs no model."""
