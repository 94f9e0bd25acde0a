"""The autopilot for the `d6` ruleset."""

from holdtheline.autopilot.d6.pilot import SkirmishPilot

PILOT = SkirmishPilot
