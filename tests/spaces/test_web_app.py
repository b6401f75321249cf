"""The app as `geotrace demo` and as the released Space, through its API and in a real browser."""

import contextlib
import io
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import geotrace
from geotrace.model_cards.repos import space_repo

PATH, QUESTION = geotrace.example("tangent")
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
expect.set_options(timeout=60_000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def serving(command, folder, **environment):
    """Run a server until it prints its address."""
    settings = os.environ | {
        "PYTHONUNBUFFERED": "1",
        "GRADIO_TEMP_DIR": str(folder / "uploads"),
        "HF_HUB_OFFLINE": "1",
    }
    with subprocess.Popen(
        command, cwd=folder, env=settings | environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert any("http://127.0.0.1" in line for line in server.stdout), "the server stopped"
            yield server
        finally:
            server.kill()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    port = free_port()
    command = [sys.executable, "-m", "geotrace", "demo", "--port", str(port)]
    with serving(command, tmp_path_factory.mktemp("demo")) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        yield f"http://127.0.0.1:{port}"


@pytest.fixture(scope="module")
def client(url):
    return Client(url, verbose=False, analytics_enabled=False)


@pytest.fixture
def page(url):
    if BROWSER is None:
        pytest.skip("no Chromium")
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=BROWSER, args=[only_loopback])
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(url)
        yield page
        browser.close()


def test_the_routes_parse_and_solve(client):
    assert set(client.view_api(return_format="dict")["named_endpoints"]) == {"/parse", "/solve"}
    figure = client.predict(handle_file(PATH), api_name="/parse")
    assert (figure["image"], len(figure["segments"]), len(figure["circles"])) == (None, 3, 1)
    assert client.predict(handle_file(PATH), QUESTION, api_name="/solve")["status"] == "verified"
    assert (
        client.predict(question="AB = 2 and BC = 3AB. Find BC.", api_name="/solve")["answer"] == 6
    )
    assert client.config["analytics_enabled"] is False


def test_requests_at_once_each_get_their_own_reply(client):
    def ask(side):
        return client.predict(
            handle_file(PATH), "Find OP.", f"OA = {3 * side}\nAP = {4 * side}", api_name="/solve"
        )

    with ThreadPoolExecutor(4) as pool:
        assert [r["answer"] for r in pool.map(ask, range(1, 5))] == pytest.approx([5, 10, 15, 20])


def test_bad_input_is_a_sentence(client, tmp_path):
    (tmp_path / "scan.png").write_bytes(b"%PDF-1.7")
    with pytest.raises(AppError, match=r"^The PDF is truncated or damaged\.$"):
        client.predict(handle_file(tmp_path / "scan.png"), api_name="/parse")
    (tmp_path / "huge.png").write_bytes(bytes(21 << 20))
    with pytest.raises(ValueError, match="maximum file size"):
        client.predict(handle_file(tmp_path / "huge.png"), api_name="/parse")


def test_a_visitor_traces_downloads_solves_and_corrects_a_fact(page, tmp_path):
    page.get_by_role("button", name="Tangent").click()
    expect(page.get_by_alt_text("traced stroke by stroke")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="GeoGebra").click()
    assert zipfile.ZipFile(io.BytesIO(Path(download.value.path()).read_bytes())).namelist() == [
        "geogebra.xml"
    ]

    solve, answer = page.get_by_role("button", name="Solve"), page.locator(".answer")
    solve.click()
    expect(answer).to_have_text("PB = 4")
    expect(page.locator(".solution .status")).to_have_text("verified")
    expect(page.locator(".solution ol")).to_contain_text("Pythagor")
    facts = page.get_by_label("Facts in the picture")
    facts.fill(facts.input_value().replace("= 6", "= 15"))
    solve.click()
    expect(answer).to_have_text("PB = 2")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    facts.fill("<i>bold</i> = =")
    solve.click()
    expect(page.locator("#solution .notice")).to_contain_text("<i>bold</i>")

    (tmp_path / "cut.png").write_bytes(Path(PATH).read_bytes()[:900])
    page.locator("#picture").get_by_label("Remove Image").click()
    page.locator("#picture input[type=file]").set_input_files(tmp_path / "cut.png")
    expect(page.locator("#notice")).to_have_text("The image is truncated or damaged.")

    Image.open(PATH).convert("RGB").save(tmp_path / "figure.pdf")
    page.locator("input[accept*='.pdf']").set_input_files(tmp_path / "figure.pdf")
    expect(facts).to_have_value(re.compile("= 6"))


def test_the_released_space_starts_on_its_own(tmp_path):
    for name, file in space_repo("ada").files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(file if isinstance(file, bytes) else file.read_bytes())
    port = free_port()
    # Without `site` the libraries are found, but an editable install of geotrace is not.
    libraries = sysconfig.get_path("purelib")
    with serving(
        [sys.executable, "-S", "app.py"],
        tmp_path,
        PYTHONPATH=libraries,
        GRADIO_SERVER_PORT=str(port),
    ):
        client = Client(f"http://127.0.0.1:{port}", verbose=False, analytics_enabled=False)
        assert client.predict(handle_file(PATH), QUESTION, api_name="/solve")["answer"] == 4
        client.close()
