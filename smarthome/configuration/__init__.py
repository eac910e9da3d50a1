"""Read a Home Assistant configuration as it is written: its files, includes, packages, blueprints and registries."""
