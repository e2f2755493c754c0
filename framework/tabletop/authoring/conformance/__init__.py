"""The checks behind `tabletop.testing`."""
