"""What the pages take from people, as Django forms."""
