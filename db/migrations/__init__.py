"""The steps from an empty file to this version, in the order of their names.

A `.sql` step changes the schema. A `.py` step only moves rows, where SQL alone could not.
"""
