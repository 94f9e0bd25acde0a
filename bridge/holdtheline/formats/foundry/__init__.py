"""Foundry VTT scenes of any version, from a file or from a running world."""
