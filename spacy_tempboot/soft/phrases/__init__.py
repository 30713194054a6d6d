"""The soft model that tags phrases of any label."""
