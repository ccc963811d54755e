"""The Django app that previews an uploaded file and stores its games."""
