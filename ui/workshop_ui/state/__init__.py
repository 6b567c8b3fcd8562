"""What is open and selected, background jobs and settings."""
