"""What hosts, painting and drawing share of the .xlsx format: its fills, and new workbooks."""
