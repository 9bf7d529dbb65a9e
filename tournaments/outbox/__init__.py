"""What is sent to players."""
