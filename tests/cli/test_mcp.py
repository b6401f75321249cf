"""`geotrace mcp`, started and driven by the official client."""

import asyncio
import base64
import io
import os
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image

import geotrace


async def session(folder):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "geotrace", "mcp"], cwd=folder, env=dict(os.environ)
    )
    async with Client(server) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content or result.content[0]

        async def refusal(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            return result.content[0].text

        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {"parse", "solve", "run_program", "draw"}

        assert "AB ⊥ CD" in (await client.read_resource("geotrace:facts")).contents[0].text

        assert "gone.png: no such file" in await refusal("parse", image="gone.png")
        assert "not both" in await refusal("solve", image="a.png", figure={"width": 1})
        assert "no format is called" in await refusal("draw", image="a.png", format="doc")

        picture, question = geotrace.example("tangent")
        uri = f"data:image/png;base64,{base64.b64encode(Path(picture).read_bytes()).decode()}"
        figure = (await call("parse", image=uri))["figure"]
        solution = await call("solve", question=question, figure=figure)
        assert (solution["answer"], solution["status"]) == (pytest.approx(4), "verified")
        again = await call("run_program", program=solution["program"], numbers=solution["numbers"])
        assert again["answer"] == pytest.approx(4)

        facts = ["AB = 3", "BC = 4", "AB ⊥ BC"]
        assert (await call("solve", question="Find AC.", facts=facts))["answer"] == pytest.approx(5)

        claim = "In △ABC, AB = AC. Prove that ∠ABC = ∠ACB."
        assert (await call("solve", question=claim))["status"] == "proved"

        assert ElementTree.fromstring((await call("draw", figure=figure)).text).tag.endswith("svg")
        png = await call("draw", image=str(picture), format="png")
        assert Image.open(io.BytesIO(base64.b64decode(png.data))).format == "PNG"
        ggb = (await call("draw", figure=figure, format="ggb")).resource.blob
        assert "geogebra.xml" in zipfile.ZipFile(io.BytesIO(base64.b64decode(ggb))).namelist()


def test_an_agent_parses_solves_runs_and_draws(tmp_path):
    asyncio.run(session(tmp_path))
    assert list(tmp_path.iterdir()) == []
