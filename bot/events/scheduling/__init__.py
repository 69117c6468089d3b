"""When an event starts, takes its next step, ends and comes back."""
