"""What shows on a sheet, cut into regions and sorted into kinds of cell."""
