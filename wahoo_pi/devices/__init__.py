"""These modules drive the buttons, the panel, the buzzer, the lamps, the voice and the die.

A frame goes down the panel's files in the order of their names: `panel` retries until it is shown,
`panel_driver` commands the controller, `panel_wires` is the bus.
"""
