"""A Nemesis: its encounters, its end, its heirs and the gallery."""
