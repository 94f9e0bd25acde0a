"""The autopilot for the `indoor` ruleset."""

from holdtheline.autopilot.indoor.pilot import BattlePilot

PILOT = BattlePilot
