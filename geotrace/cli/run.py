"""`geotrace run`: execute a solution program."""

from __future__ import annotations

import argparse

from geotrace.cli import options
from geotrace.cli.batch import Record, answer_each, as_json
from geotrace.errors import GeotraceError, ProgramError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "program", nargs="?", help='in the language of GeoQA or of PGPS9K: "g_minus C_3 N_0"'
    )
    parser.add_argument(
        "--numbers",
        nargs="*",
        action="extend",
        default=[],
        metavar="N",
        help="the problem's numbers: 50 3x+20",
    )
    parser.add_argument(
        "--elements", nargs="+", metavar="E", help="print a UniGeo proof about these as two columns"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with the exact form")
    parser.add_argument(
        "--batch",
        metavar="FILE",
        help='JSON lines of {"id", "program", "numbers"}; - is standard input',
    )
    options.add_time_limit(parser)


def run(arguments: argparse.Namespace) -> int:
    from geotrace.solver.programs import execute, read_proof

    def answer(record: Record) -> Record:
        if record.get("program") is None:
            raise ProgramError('"program" is missing')
        numbers = [] if record.get("numbers") is None else record["numbers"]
        return {"answer": execute(record["program"], numbers, arguments.time_limit).value}

    if arguments.batch is not None:
        if arguments.program is not None or arguments.numbers:
            raise GeotraceError("with --batch, the programs and their numbers come from the file")
        return answer_each(arguments.batch, answer)
    if arguments.program is None:
        raise GeotraceError('give a program, such as "g_minus C_3 N_0" --numbers 50, or --batch')
    if arguments.elements:
        proof = read_proof(arguments.program, arguments.elements)
        steps = [step._asdict() for step in proof.steps]
        print(as_json({"steps": steps}) if arguments.json else proof)
        return 0
    result = execute(arguments.program, arguments.numbers, arguments.time_limit)
    decimal = f"{result.value:.10g}"
    if arguments.json:
        print(as_json({"answer": result.value, "exact": result.exact}))
    else:
        print(decimal if result.exact in (None, decimal) else f"{decimal} ({result.exact})")
    return 0
