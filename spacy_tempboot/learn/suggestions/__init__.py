"""What the raw text holds that the seeds missed."""
