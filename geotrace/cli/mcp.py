"""`geotrace mcp`: serve geotrace's tools to an agent, over standard input and output."""

from __future__ import annotations

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Give this command to a client of the Model Context Protocol, which starts it."


def run(arguments: argparse.Namespace) -> None:
    from geotrace.mcp_server import build_server
    from geotrace.perception.memory import limit_kernels

    limit_kernels()
    build_server().run("stdio")
