"""What every Django app here shares: middleware, rate limits, cookies and view declarations."""
