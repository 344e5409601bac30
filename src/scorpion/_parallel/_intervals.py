"""Confidence intervals for rates."""

import math

Z_95 = 1.959964


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Return Wilson's 95% interval, which holds up for few trials and for rates near 0 or 1."""
    if not trials:
        return 0.0, 1.0
    middle = successes + Z_95**2 / 2
    half_width = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    low, high = ((middle + side * half_width) / (trials + Z_95**2) for side in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0
