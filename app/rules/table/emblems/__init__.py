"""The emblem that stands for whoever has no picture: which there are, and which suits a name."""
