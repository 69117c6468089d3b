"""Cards as clubs keep them: typed lines, CSV files and workbooks. No clock, storage or roster."""
