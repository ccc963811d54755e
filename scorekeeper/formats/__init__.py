"""Reading and writing game files and club files, and the cells of spreadsheets."""
