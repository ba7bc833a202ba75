"""The rows of the result."""

from statistics import quantiles


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def seconds(value):
    return f"{value:,.2f} s" if value >= 0.3 else f"{1000 * value:.{value < 0.1:d}f} ms"


def megabytes(value):
    return f"{value / 1e6:,.0f} MB"


def row(work, own, peer="", theirs=None, unit=seconds):
    """The ratio is theirs over ours, so more is better."""
    beside = f"{peer} {unit(theirs)} | {theirs / own:.2f}" if theirs else f"{peer} | "
    print(f"| {work} | {unit(own)} | {beside} |", flush=True)
