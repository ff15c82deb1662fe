"""Prints a figure beside its baseline and its target."""

missed: list[str] = []


def heading(title: str) -> None:
    print(f"\n{title}", flush=True)


def figure(what, value, unit="", *, baseline=None, at_most=None, at_least=None) -> None:
    """With a baseline, in the same unit, the target is for the ratio; otherwise for the value."""
    judged, against = value, ""
    if baseline is not None:
        judged = value / baseline
        against = f"baseline {_number(baseline)} {unit}".rstrip() + f", ratio {judged:.2f}"
    verdict = ""
    if at_most is not None or at_least is not None:
        met = judged <= at_most if at_least is None else judged >= at_least
        target = f"<= {at_most:g}" if at_least is None else f">= {at_least:g}"
        verdict = f"target {target}: {'met' if met else 'MISSED'}"
        if not met:
            missed.append(what)
    measured = f"{_number(value)} {unit}"
    print(f"  {what:<46} {measured:<14} {against:<36} {verdict}".rstrip(), flush=True)


def exit_status() -> int:
    """1 if any target was missed."""
    return int(bool(missed))


def _number(value) -> str:
    return f"{value:,.0f}" if value >= 100 or isinstance(value, int) else f"{value:.3g}"
