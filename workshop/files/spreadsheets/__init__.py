"""Tables in and out: CSV, TSV, XLSX, ODS and rows pasted from a spreadsheet."""
