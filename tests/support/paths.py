"""Where the files that tests read are."""

from pathlib import Path

from tabletop.folders import SHIPPED

ROOT = Path(__file__).parents[2]
SHIPPED_RULESETS = sorted(SHIPPED.glob("*.rules"))
MUDDLE = Path(__file__).with_name("muddle.rules")
RULESETS = [*SHIPPED_RULESETS, MUDDLE]
