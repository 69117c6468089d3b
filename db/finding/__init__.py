"""The open club's searches, alerts and reports."""
