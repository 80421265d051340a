"""How the load benchmarks print a figure beside its target."""

import math
import operator

_HOLDS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge, "=": operator.eq}


def percentile(values, percent):
    """By nearest rank, so always one of the values."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


class Targets:
    def __init__(self):
        self.missed = 0

    def check(self, name, figure, sign, target, unit=""):
        met = _HOLDS[sign](figure, target)
        self.missed += not met
        shown = f"{figure:,.3f}" if isinstance(figure, float) else f"{figure:,}"
        goal = f"target {sign} {target:g}{unit}"
        print(f"{name:<58}{shown + unit:>12}   {goal:<20}{'met' if met else 'MISSED'}", flush=True)

    @property
    def exit_status(self):
        return 1 if self.missed else 0
