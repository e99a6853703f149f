"""Text to values and back, one file for each format. Nothing here touches a disk."""
