"""Runs the named groups, or all of them, and exits 1 if a target is missed."""

import argparse
import sys

from benchmarks import answers, browser, crowd, engine, memory, readers, sharing, table

GROUPS = {
    module.__name__.rpartition(".")[2]: module
    for module in (engine, answers, readers, table, browser, crowd, sharing, memory)
}


def main():
    parser = argparse.ArgumentParser("make bench ARGS=...")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; by default all")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := set(names) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    missed = False
    for name in names:
        print(f"\n{name}")
        for row in GROUPS[name].measure():
            verdict = "" if row.most is None else f"{'ok' if row.met else 'MISSED'}: at most {row.most:g}"
            print(f"  {row.what:58}{row.value:10.3g} {row.unit:3} {verdict:22} {row.aside}", flush=True)
            missed |= not row.met
    sys.exit(missed)


if __name__ == "__main__":
    main()
