"""The ways to run the IR. Each gives a `machine.Machine`."""
