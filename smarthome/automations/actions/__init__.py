"""Read each kind of step that Home Assistant's script syntax has. `action_steps.py` chooses among them."""
