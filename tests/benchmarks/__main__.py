"""`python -m tests.benchmarks [SUBJECT...]` prints each goal beside its peer or floor, as a Markdown table."""

import sys
from importlib import import_module
from pathlib import Path


def figure(value, unit):
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def main(subjects):
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    print("| Job | Ours | Beside | Ratio | Goal | |\n|---|---|---|---|---|---|")
    for subject in subjects or (file.stem for file in files):
        for row in getattr(import_module(f"tests.benchmarks.{subject}"), "rows", tuple)():
            ratio = f"{row.ratio:.1f}x faster" if row.faster else f"{row.ratio:.2f}x"
            goal = f"{'at least' if row.faster else 'within'} {row.goal:g}x"
            cells = row.job, figure(row.ours, row.unit), f"{row.base_name}: {figure(row.base, row.unit)}", ratio, goal
            print("|", " | ".join(cells), "|", "met" if row.met else "**missed**", "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
