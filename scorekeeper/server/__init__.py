"""Running the app: start-up, the ASGI entry, the live stream and backups."""
