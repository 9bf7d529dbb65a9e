"""What a rulebook is: its settings, its sections, the presets and the TOML file."""
