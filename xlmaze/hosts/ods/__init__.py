"""OpenDocument spreadsheets (.ods), which are only read."""
