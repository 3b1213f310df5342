"""The setting: ready-made knights, and prompts for a table with no GM."""
