"""The app as `geotrace demo` and as the released Space, through its API and in a real browser."""

import contextlib
import io
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure as Plot
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import geotrace
from geotrace.model_cards.repos import space_repo
from geotrace.spaces import working

PATH, QUESTION = geotrace.example("tangent")
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
INSCRIBED, SCREENSHOT = (geotrace.example(name).image for name in ("inscribed", "screenshot"))
DUTCH = "Een tuin is 12 m lang en 5 m breed. Hoe lang is de diagonaal?"
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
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


class ChatModel(BaseHTTPRequestHandler):
    """Restates the Dutch question and no other, once its server `may_reply`."""

    def do_POST(self):
        knows = DUTCH in self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.was_asked.set()
        self.server.may_reply.wait(60)
        facts = "ABCD is a rectangle\nAB = 12 m\nBC = 5 m\nFind AC" if knows else "No."
        choice = {"index": 0, "message": {"role": "assistant", "content": facts}}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def chat():
    with ThreadingHTTPServer(("127.0.0.1", 0), ChatModel) as server:
        server.was_asked, server.may_reply = threading.Event(), threading.Event()
        server.may_reply.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="module")
def url(folder, chat):
    port = free_port()
    command = [sys.executable, "-m", "geotrace", "demo", "--port", str(port)]
    command += ["--reader", f"http://127.0.0.1:{chat.server_port}/v1"]
    with serving(command, folder, HF_HUB_OFFLINE="0") as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        yield f"http://127.0.0.1:{port}"


@pytest.fixture(scope="module")
def client(url):
    return Client(url, verbose=False, analytics_enabled=False)


class Visitor:
    """One tab of the app."""

    def __init__(self, page):
        self.page, self.answer = page, page.locator(".answer:visible")
        self.notice, self.downloads = page.locator("#notices"), page.locator("a[download]:visible")
        self.question, self.facts, self.corrections = (
            page.get_by_label(label, exact=True)
            for label in ("Question", "Facts in the picture", "Corrections")
        )

    def wait(self):
        expect(self.page.locator("#progress")).to_have_text("")

    def press(self, name, wait=True):
        self.page.get_by_role("button", name=name, exact=True).click()
        if wait:
            self.wait()

    def add(self, path, wait=True):
        with self.page.expect_file_chooser() as chooser:
            self.page.locator("#open").click()
        chooser.value.set_files(path)
        if wait:
            self.wait()

    def download(self, label):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=label, exact=True).click()
        return Path(download.value.path()).read_bytes()

    def figure(self):
        return geotrace.Figure.from_json(self.download("JSON").decode())


@pytest.fixture(scope="module")
def tab(url):
    if BROWSER is None:
        pytest.skip("no Chromium")
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=BROWSER, args=[only_loopback])
        page = browser.new_page(viewport=PHONE)
        page.goto(url)
        yield page
        browser.close()


@pytest.fixture
def visitor(tab):
    """The tests share a tab, since loading the page takes longer than most of them."""
    visitor = Visitor(tab)
    visitor.question.fill("")
    if tab.get_by_role("button", name="Remove picture").is_visible():
        visitor.press("Remove picture")
    yield visitor
    assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]
    tab.set_viewport_size(PHONE)


@pytest.fixture(scope="module")
def worksheet(tmp_path_factory):
    """Two problems with figures, and on a second page two with none."""
    path = tmp_path_factory.mktemp("sheet") / "worksheet.png"  # the ending does not matter
    first, second = Plot((6, 8)), Plot((6, 3))
    for top, line, picture in ((0.95, f"1. {QUESTION}", PATH), (0.48, "2. Find ∠ACB.", INSCRIBED)):
        first.text(0.08, top, line)
        axes = first.add_axes((0.15, top - 0.38, 0.6, 0.34))
        axes.imshow(Image.open(picture).convert("RGB"))
        axes.set_axis_off()
    second.text(0.08, 0.8, "3. AB = 2 and BC = 3AB. Find BC.")
    second.text(0.08, 0.5, "4. In △ABC, ∠A = 50° and ∠B = 60°. Find ∠C.")
    with rc_context({"pdf.fonttype": 42}), PdfPages(path) as document:
        document.savefig(first, dpi=200)
        document.savefig(second)
    return path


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


def test_the_answer_comes_first_with_its_figure_beside_its_steps(visitor):
    page = visitor.page
    visitor.press("Tangent")
    expect(visitor.answer).to_have_text("PB = 4")
    expect(visitor.answer).to_be_in_viewport()
    expect(page.locator(".status")).to_have_text("verified")
    expect(page.locator(".steps")).to_contain_text("Pythagor")
    expect(page.get_by_label("Ruler")).to_be_hidden()
    expect(page.locator(".solution code")).to_be_hidden()
    visitor.press("Strokes")
    expect(page.get_by_alt_text("traced stroke by stroke")).to_be_visible()
    assert zipfile.ZipFile(io.BytesIO(visitor.download("GeoGebra"))).namelist() == ["geogebra.xml"]
    page.set_viewport_size(DESKTOP)
    figure = page.get_by_alt_text("lettered as in the steps").bounding_box()
    steps = page.locator(".steps").bounding_box()
    assert figure["x"] + figure["width"] < steps["x"] and figure["y"] == steps["y"]


def test_words_alone_are_proved_or_go_to_the_chat_model(visitor):
    visitor.press("Proof")
    expect(visitor.answer).to_have_text("Proved: △ABD ≅ △CDB")
    visitor.question.fill(DUTCH)
    expect(visitor.answer).to_have_count(0)
    visitor.question.press("Enter")
    expect(visitor.answer).to_have_text("AC = 13 m")
    expect(visitor.page.locator(".status")).to_have_text("unverified")
    expect(visitor.page.locator("dt")).to_have_text("From the chat model")
    expect(visitor.page.get_by_text("goes to a chat model")).to_be_visible()


def test_a_printed_question_appears_in_its_box_and_can_be_changed(visitor):
    visitor.add(SCREENSHOT)
    expect(visitor.question).to_have_value(re.compile("Find the length of BC"))
    expect(visitor.answer).to_have_text("BC = 12")
    visitor.question.fill("Find the area of triangle ABC.")
    visitor.press("Solve")
    expect(visitor.answer).to_have_text("area = 30")


def test_a_problem_is_chosen_from_any_page_or_cropped(visitor, worksheet):
    page = visitor.page
    visitor.add(worksheet)
    expect(page.get_by_text("Choose a problem")).to_be_in_viewport()
    expect(visitor.downloads).to_have_count(0)
    visitor.press("2")
    expect(visitor.answer).to_have_text("∠ACB = 50°")
    assert visitor.figure().height < 800  # the figure alone, and not its page

    visitor.press("Crop")
    paper = page.get_by_alt_text("Your picture")
    paper.scroll_into_view_if_needed()
    x, y, width, height = paper.bounding_box().values()
    page.mouse.move(x + 2, y + 2)
    page.mouse.down()
    page.mouse.move(x + width - 2, y + 0.47 * height)
    page.mouse.up()
    expect(visitor.answer).to_have_text("PB = 4")
    expect(visitor.question).to_have_value(QUESTION)

    visitor.press("Next page")
    expect(visitor.question).to_have_value("")
    visitor.press("4")
    expect(visitor.answer).to_have_text("∠C = 70°")
    expect(visitor.notice).to_have_text("")


def test_the_drawing_the_downloads_and_the_answer_follow_corrections(visitor):
    visitor.press("Tangent")
    overlay = visitor.page.locator("#overlay img")
    before = overlay.get_attribute("src")
    visitor.facts.fill(visitor.facts.input_value().replace("= 6", "= 15"))
    visitor.corrections.fill("B is T\njoin AT")
    expect(visitor.downloads).to_have_count(0)
    visitor.question.fill("Find PT.")
    visitor.press("Apply")
    expect(visitor.answer).to_have_text("PT = 2")
    svg = visitor.download("SVG").decode()
    assert (">15<" in svg, ">T<" in svg, ">6<" in svg, ">B<" in svg) == (True, True, False, False)
    assert len(visitor.figure().segments) == 4 and b"PT = 2" in visitor.download("LaTeX")
    assert overlay.get_attribute("src") != before

    visitor.question.fill("Find OP.")
    visitor.corrections.fill("remove OA")
    visitor.press("Apply")
    expect(visitor.facts).to_have_value("AP = 8")
    assert len(visitor.figure().segments) == 2


def test_a_fact_in_the_box_is_never_overruled(visitor):
    visitor.question.fill("A, B, C and D are points on a circle. Find the size of angle x.")
    visitor.add(Path(__file__).with_name("doubtful.png"))
    expect(visitor.answer).to_have_text(re.compile("x = 42"))
    # The x could be a length or an angle, and the box shows the reading that the answer took.
    expect(visitor.facts).to_have_value(re.compile("∠(ACD|DCA) = x"))

    visitor.press("Tangent")
    visitor.question.fill("Find OP.")
    visitor.facts.fill(visitor.facts.input_value() + "\nOB = 7")
    visitor.press("Solve")
    expect(visitor.page.locator(".why")).to_contain_text("contradict each other")
    visitor.facts.fill("AP = 8\nAO = 6")
    visitor.press("Solve")
    expect(visitor.answer).to_have_text("No answer")
    expect(visitor.corrections).to_have_value(re.compile("remove .*⊥"))


def test_a_bad_correction_is_kept_with_its_sentence_beside_it(visitor):
    refusal = visitor.page.get_by_role("alert").filter(has_text="is not a fact")
    visitor.press("Tangent")
    visitor.corrections.fill("<i>bold</i> = =")
    visitor.press("Apply")
    expect(refusal).to_contain_text("<i>bold</i>")
    expect(refusal).to_be_in_viewport(ratio=1)
    expect(visitor.corrections).to_be_in_viewport(ratio=1)
    expect(visitor.corrections).to_have_value("<i>bold</i> = =")
    expect(visitor.answer.or_(visitor.downloads)).to_have_count(0)
    visitor.corrections.fill("nonsense")
    visitor.press("Apply")
    expect(refusal).to_have_text('"nonsense" is not a fact like AB = 6, ∠ABC = 50 or AB ∥ CD.')


def test_a_fact_can_be_changed_twice(visitor):
    visitor.press("Tangent")
    visitor.question.fill("Find OP.")
    for old, new, answer in (("6", "5", "OP = √89"), ("5", "15", "OP = 17")):
        visitor.facts.fill(visitor.facts.input_value().replace(f"= {old}", f"= {new}"))
        visitor.press("Apply")
        expect(visitor.answer).to_have_text(answer)
    expect(visitor.corrections).to_have_value(re.compile("^(OA|AO) = 15$"))


def test_the_box_and_the_downloads_have_the_letters_where_the_answer_put_them(visitor):
    visitor.press("Tangent")
    visitor.corrections.fill("remove letter P")
    visitor.press("Apply")
    expect(visitor.facts).to_have_value(re.compile("(AP|PA) = 8"))
    assert "P" in {point.name for point in visitor.figure().points}
    visitor.facts.fill(visitor.facts.input_value().replace("= 8", "= 4.5"))
    visitor.press("Apply")
    expect(visitor.answer).to_have_text("PB = 1.5")


def test_a_false_claim_is_headed_so_and_its_facts_read_as_on_a_worked_page(visitor):
    visitor.question.fill("In triangle ABC, ∠A = 50° and AB = 15 cm. Prove that AB = AC.")
    visitor.press("Solve")
    expect(visitor.answer).to_have_text("The claim is false")
    expect(visitor.page.locator("dd > span")).to_have_text(["∠A = 50°", "AB = 15 cm"])
    expect(visitor.page.locator("dd .measure")).to_have_css("white-space", "nowrap")
    assert b"is false" in visitor.download("Markdown")


def test_the_page_is_legible_in_the_dark(visitor):
    def brightness(selector, name):
        color = visitor.page.locator(selector).evaluate(f"node => getComputedStyle(node).{name}")
        return sum(map(float, re.findall(r"[\d.]+", color)[:3])) / 3

    visitor.press("Tangent")
    visitor.page.evaluate("document.body.classList.add('dark')")
    try:
        paper = brightness("#answer", "backgroundColor")
        assert paper < 80 and all(brightness(ink, "color") > 160 for ink in (".answer", ".why"))
    finally:
        visitor.page.evaluate("document.body.classList.remove('dark')")


def test_the_ruler_keeps_corrections_and_solves_again(visitor):
    visitor.press("Tangent")
    strokes = visitor.figure().strokes
    visitor.corrections.fill("OA = 15")
    visitor.page.get_by_text("Trace it another way").click()
    visitor.page.get_by_label("Ruler").select_option("inf")
    expect(visitor.answer).to_have_text("PB = 2")
    figure = visitor.figure()
    assert "OA = 15" in figure.facts and figure.strokes != strokes
    visitor.page.get_by_label("Ruler").select_option("4")
    visitor.wait()


def test_a_new_picture_has_nothing_of_the_last_one(visitor, chat):
    visitor.press("Tangent")
    visitor.corrections.fill("OA = 15")
    visitor.add(INSCRIBED)
    expect(visitor.facts).to_have_value(re.compile("= 100"))
    assert visitor.question.input_value() == visitor.corrections.input_value() == ""
    expect(visitor.answer).to_have_count(0)

    chat.was_asked.clear()
    chat.may_reply.clear()
    visitor.question.fill(DUTCH)
    visitor.press("Solve", wait=False)
    assert chat.was_asked.wait(60)
    visitor.add(SCREENSHOT, wait=False)
    chat.may_reply.set()
    expect(visitor.answer).to_have_text("BC = 12")


def test_a_reload_a_dropped_connection_and_an_expired_upload_lose_nothing(visitor, folder):
    page = visitor.page
    visitor.add(PATH)
    visitor.question.fill("Find OP.")
    visitor.corrections.fill("OA = 15")
    page.context.set_offline(True)
    try:
        visitor.press("Solve", wait=False)
        expect(page.get_by_text("Connection to the server was lost")).to_be_visible()
    finally:
        page.context.set_offline(False)
    expect(visitor.answer).to_have_text("OP = 17")

    visitor.facts.fill(typed := visitor.facts.input_value() + "\nOB = 15")
    page.reload()
    expect(visitor.facts).to_have_value(typed)
    expect(visitor.question).to_have_value("Find OP.")
    expect(visitor.answer).to_have_count(0)

    for upload in folder.glob("uploads/*/tangent.png"):
        upload.unlink()
    visitor.press("Solve")
    expect(visitor.notice).to_have_text("The upload has expired; add the picture again.")
    visitor.add(PATH)
    expect(visitor.answer).to_have_text("OP = 17")

    for upload in folder.glob("uploads/*/tangent.png"):
        upload.unlink()
    visitor.press("Solve")
    visitor.add(INSCRIBED)
    expect(visitor.facts).to_have_value(re.compile("= 100"))
    assert visitor.question.input_value() == visitor.corrections.input_value() == ""


def test_a_request_leaves_no_temporary_file(client, folder):
    client.predict(handle_file(PATH), api_name="/parse")
    assert [path.name for path in (folder / "uploads").glob("tmp*")] == []


def test_a_fault_is_answered_with_its_ticket_and_a_sentence(monkeypatch):
    monkeypatch.setattr(working, "solve", lambda *_, **__: 1 / 0)
    reply = working.respond(None, {"ticket": 7, "question": "Find x."})
    assert (reply["ticket"], reply["notices"]) == (7, [working.FAULT])


UNREADABLE = {
    "The file is empty.": lambda path: path.write_bytes(b""),
    "The PDF is truncated or damaged.": lambda path: path.write_bytes(b"%PDF-1.7"),
    "The image is truncated": lambda path: path.write_bytes(Path(PATH).read_bytes()[:900]),
    "limit of 100 million pixels": lambda path: Image.new("1", (14000, 14000)).save(path),
    "limit of 20 MB": lambda path: path.write_bytes(bytes(21 << 20)),
    "The picture is blank.": lambda path: Image.new("L", (400, 300), 255).save(path),
}


@pytest.mark.parametrize("sentence", UNREADABLE)
def test_an_upload_with_no_figure_gets_its_sentence_and_no_downloads(visitor, tmp_path, sentence):
    visitor.press("Tangent")
    UNREADABLE[sentence](tmp_path / "scan.png")
    visitor.add(tmp_path / "scan.png")
    expect(visitor.notice).to_contain_text(sentence)
    expect(visitor.notice).to_be_in_viewport(ratio=1)
    expect(visitor.answer.or_(visitor.downloads)).to_have_count(0)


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
