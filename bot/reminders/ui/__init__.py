"""What a reminder says, the form that sets one, and sending them."""
