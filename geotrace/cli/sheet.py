"""`geotrace sheet`: split pages into their numbered problems, and solve each."""

from __future__ import annotations

import argparse
import functools
import os
import sys

from geotrace.cli import options
from geotrace.cli.batch import SOME_FAILED, as_json
from geotrace.cli.jobs import in_order
from geotrace.errors import GeotraceError
from geotrace.reading import expanded


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(intermixed=True)
    parser.add_argument(
        "pages",
        nargs="+",
        metavar="PDF_OR_PICTURE",
        help="the pages in order, a folder of them, or - for standard input",
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each problem")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write a worked answer key: .html, .md or .tex"
    )
    options.add_reading(parser, crop=False)
    options.add_time_limit(parser)
    options.add_jobs(parser)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from geotrace.exports.worked import KeyEntry, check_ending, save_key
    from geotrace.sheets import PageError, solve_sheet

    names, output = expanded(arguments.pages), arguments.output
    if output:
        check_ending(output)
        if os.path.realpath(output) in map(os.path.realpath, names):
            raise GeotraceError(f"{output}: is also an input; write to another file")
    refused = []

    def refuse(error: GeotraceError) -> None:
        if len(names) == 1 and not isinstance(error, PageError):
            raise error
        refused.append(error)
        tqdm.write(f"geotrace: {error}", sys.stderr)

    answers = solve_sheet(
        (sys.stdin.buffer.read() if name == "-" else name for name in names),
        each=functools.partial(in_order, jobs=arguments.jobs),
        refuse=refuse,
        parser=arguments.parser,
        ruler=arguments.ruler,
        time_limit=arguments.time_limit,
    )
    entries, count = [], 0
    with tqdm(answers, unit=" problems", leave=False, disable=None) as progress:
        for answer in progress:
            count += 1
            progress.set_description_str(f"page {answer.page}", refresh=False)
            number, solution = answer.number or f"p. {answer.page}", answer.solution
            if arguments.json:
                lines = [as_json(answer.to_dict())]
            else:
                lines = [f"{number}. {answer.question}"]
                for part in solution.parts or (solution,):
                    lines += [f"   {line}" for line in (part.labelled_headline, part.why) if line]
            tqdm.write("\n".join(lines), sys.stdout)
            sys.stdout.flush()
            if output:
                entries.append(KeyEntry(number, answer.question, solution))
    if not count:
        print("geotrace: no numbered problem was found", file=sys.stderr)
    elif output:
        save_key(output, entries)
    return SOME_FAILED if refused else 0
