"""Reading the TOML that people type, for system files and game files alike."""
