"""The pages that combine several apps: Home, history, set-up and the offline shell."""
