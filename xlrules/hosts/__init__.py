"""What each spreadsheet program needs in order to call the catalog."""
