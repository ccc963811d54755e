"""One Sheet to PDF, CSV and JSON, and files back to a game. Never queries or scores."""
