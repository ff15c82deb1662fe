"""The read-only table view: a page for any phone or television on the network."""
