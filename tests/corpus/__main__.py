"""Prints how many sheets of each family are read right, asked about, or read wrong."""

import argparse
from collections import Counter

from . import MAZES, NO_MAZES, is_held_out, make, verdict, with_other_ends
from .show import show

OUTCOMES = "right", "asked", "wrong"


def arguments():
    parser = argparse.ArgumentParser("python -m tests.corpus", description=__doc__)
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 5), metavar=("A", "B"),
                        help="from A up to, and not including, B")  # fmt: skip
    parser.add_argument("--only", nargs="+", metavar="NAME", choices=[*MAZES, *NO_MAZES])
    parser.add_argument("--other-ends", action="store_true", help="give random ends as options")
    parser.add_argument("--markdown", action="store_true")
    parser.add_argument("--show", nargs=2, metavar=("NAME", "SEED"))
    return parser.parse_args()


def case_of(name, seed, other_ends):
    case = make(name, seed)
    return with_other_ends(case, seed) if other_ends else case


def score(name, seeds, other_ends):
    """The count of each outcome, and an example of the worst."""
    counts, examples = Counter(), {}
    for seed in seeds:
        outcome, why = verdict(case_of(name, seed, other_ends))
        counts[outcome] += 1
        examples.setdefault(outcome, f"seed {seed}: {why[:110]}")
    return counts, examples.get("wrong") or examples.get("asked", "")


def print_row(name, counts, example, markdown):
    if markdown:
        figures = " | ".join(str(counts[outcome]) for outcome in OUTCOMES)
        print(f"| {name.replace('_', ' ')} | {figures} |")
    else:
        figures = "".join(f"{counts[outcome]:6}" for outcome in OUTCOMES)
        print(f"{name:40}{figures}  {example}")


def main():
    options = arguments()
    if options.show:
        name, seed = options.show
        case = case_of(name, int(seed), options.other_ends)
        print(show(case))
        print(*verdict(case))
        return
    print_row("Family", {outcome: outcome for outcome in OUTCOMES}, "", options.markdown)
    if options.markdown:
        print("|---|--:|--:|--:|")
    groups = {"mazes": MAZES}
    if not options.other_ends:
        groups["sheets with no maze"] = NO_MAZES
    for heading, families in groups.items():
        totals = {"All": Counter(), "Held-out": Counter()}
        for name in families:
            if not options.only or name in options.only:
                counts, example = score(name, range(*options.seeds), options.other_ends)
                print_row(name, counts, example, options.markdown)
                totals["All"] += counts
                totals["Held-out"] += counts if is_held_out(name) else Counter()
        for part, total in totals.items():
            print_row(f"{part} {heading}", total, "", options.markdown)


if __name__ == "__main__":
    main()
