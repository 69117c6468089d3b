"""What the open club says, and keeping its messages up to date."""
