"""Helion's execution engine: play events on a throwaway Home Assistant, and compare it with the simulator."""
