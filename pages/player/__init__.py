"""What the players' link opens, and the page on which the GM takes a plan that comes back."""
