"""What players can do: one module for each chapter of the rules."""
