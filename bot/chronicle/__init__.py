"""What a journal tells: its story, its Nemeses, its statistics, and the book of them."""
