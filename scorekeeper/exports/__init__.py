"""Score sheets and standings as PDF, CSV and Excel files."""
