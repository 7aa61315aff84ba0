"""The agents and the gate: plain functions from a step and its sources to a checked proposal."""
