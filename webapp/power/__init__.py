"""Power before launch: how many people a study needs, simulated from its draft."""
