"""The Django app that reads dice from pictures, runs the table camera and keeps its photos."""
