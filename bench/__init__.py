"""The benchmark: the real bot, driven from a second process through a loopback Discord."""
