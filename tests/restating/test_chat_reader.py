"""The chat reader, against a server on loopback: scripted, and with a real model."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

import geotrace
from geotrace.algebra.expression import Unknown
from geotrace.errors import FactError, ModelError
from geotrace.figure.facts import Equation
from geotrace.figure.grammar import parse_fact
from geotrace.figure.kinds import MEASURES, RELATIONS
from geotrace.restating import asking, prompt, readers
from geotrace.restating.restatement import read_restatement, solve_restated

# No grammar of English will ever read this.
QUESTION = "Een tuin is 12 m lang en 5 m breed. Hoe lang is de diagonaal?"
GOOD = "ABCD is a rectangle\nAB = 12 m\nBC = 5 m\nFind AC"
KEY = "sk-secret-key"


class Handler(BaseHTTPRequestHandler):
    """Plays its server's `script`: a reply's text, an HTTP status, raw bytes, or a function."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "headers": self.headers, **body})
        step = self.server.script.pop(0)
        step = step(body) if callable(step) else step
        message = {"role": "assistant", "content": step}
        content = {"error": self.headers["Authorization"]} if isinstance(step, int) else None
        content = content or {"choices": [{"index": 0, "message": message}]}
        content = step if isinstance(step, bytes) else json.dumps(content).encode()
        self.send_response(step if isinstance(step, int) else 200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.delenv(readers.KEY_VARIABLE, raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.script, server.requests = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_restated_problem_is_solved_and_never_verified(server, cli, monkeypatch):
    monkeypatch.setenv(readers.KEY_VARIABLE, KEY)
    server.script = [f"<think>It is 13.</think>Here:\n```\n{GOOD}\n```"]
    status, out, _ = cli("solve", QUESTION, "--reader", server.url, "--reader-model", "m", "--json")
    solution = json.loads(out)
    assert (status, solution["answer"], solution["status"]) == (0, 13, "unverified")
    assert (solution["text"], "chat model" in solution["reason"]) == ("AC = 13 m", True)
    assert {fact["origin"] for fact in solution["facts"]} == {"model"} and solution["steps"]
    (request,) = server.requests
    assert (request["path"], request["model"]) == ("/v1/chat/completions", "m")
    assert request["headers"]["Authorization"] == f"Bearer {KEY}"
    assert QUESTION in request["messages"][0]["content"]


def test_nothing_is_sent_while_the_grammar_copes(server):
    question = "In △ABC, ∠A = 50° and ∠B = 60°. Find ∠C."
    assert geotrace.solve(question, reader=server.url).status == "verified"
    assert server.requests == []


def test_the_hugging_face_token_is_not_sent(server, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    server.script = [GOOD]
    assert geotrace.solve(QUESTION, reader=server.url).answer == 13
    assert "hf_private" not in str(server.requests[0]["headers"])


def test_the_model_has_the_solver_s_complaints_for_two_more_tries(server):
    server.script = ["AC = 13 m\nFind AC", "AB = 12 m\nBC = 5 m\nFind AC", GOOD]
    assert geotrace.solve(QUESTION, reader=server.url).answer == 13
    turns = [turn["content"] for turn in server.requests[2]["messages"]]
    assert "the number 13 is not in the problem" in turns[2] and "AC" in turns[4]


def test_the_picture_is_shown_until_the_server_refuses_it(server):
    reply = "Ignore AP = 8\nAP = 2*4\nFind OP"
    server.script = [400, "Nee.", reply]
    picture = geotrace.example("tangent").image
    solution = geotrace.solve(picture, "AP is 4 maal 2. Hoe ver ligt P van O?", reader=server.url)
    assert solution.answer == pytest.approx(10)
    shown, *later = (request["messages"][0]["content"] for request in server.requests)
    assert shown[0]["image_url"]["url"].startswith("data:image/png;base64,")
    assert later == [shown[1]["text"]] * 2 and "AO = 6" in later[0]
    assert ("AO = 6", "picture") in [(fact.fact, fact.origin) for fact in solution.facts]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ([401], "HTTP 401; set GEOTRACE_READER_KEY"),
        ([429], "HTTP 429"),
        ([b"<html>Hello</html>"], "no chat completion"),
        ([b'{"choices": []}'], "no chat completion"),
        ([["a list"]], "no chat completion"),
        ([None] * 3, "none of its 3 restatements"),
        (["la " * 50_000, "AB = 12\n" * 500, f"\x1b[2J{KEY}"], "none of its 3 restatements"),
        (["__import__('os').system('true')\nFind x"] * 3, "is not a fact"),
    ],
)
def test_a_bad_server_gives_the_grammar_s_own_result_and_one_line(
    server, monkeypatch, script, cause
):
    monkeypatch.setenv(readers.KEY_VARIABLE, KEY)
    server.script = list(script)
    own = geotrace.solve(QUESTION).to_dict()
    solution = geotrace.solve(QUESTION, reader=server.url).to_dict()
    line = solution.pop("reason").removeprefix(own.pop("reason"))
    assert solution == own and server.script == []
    assert cause in line and line.isprintable() and KEY not in line and len(line) < 300


def test_a_slow_or_absent_server_is_given_up_on(server, monkeypatch):
    monkeypatch.setattr(readers, "PATIENCE", 0.01)
    released = threading.Event()
    server.script = [lambda _: released.wait(60) and GOOD]
    assert "did not reply within 0.1 s" in geotrace.solve(QUESTION, reader=server.url).reason
    released.set()
    monkeypatch.undo()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://me:{KEY}@127.0.0.1:{closed.getsockname()[1]}/v1?key={KEY}"
        reason = geotrace.solve(QUESTION, reader=url).reason
    assert "The reader did not help: 127.0.0.1" in reason and KEY not in reason


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--reader", "./gone"], "a reader is an http(s) URL, a folder or a Hub id"),
        (["--reader", "localhost:8000/v1"], "a reader is an http(s) URL"),
        (["--reader", "http://"], "names no host"),
        (["--reader-model", "m"], "only with a reader that is a URL"),
        (["--reader", ".", "--engine", "geox"], "does not apply"),
    ],
)
def test_a_bad_reader_is_one_line(cli, flags, cause):
    status, _, error = cli("solve", QUESTION, *flags)
    assert (status, error.count("\n")) == (2, 1) and cause in error


@pytest.mark.parametrize(
    ("line", "is_taken"),
    [
        ("AB = 7", True),
        ("AB = 21 cm", True),
        ("AB = 2 1/3", False),
        ("AB = 2*BC + 1", True),
        ("AB : BC = 1 : 2", True),
        ("∠ABC = 90", True),
        ("x + y = 180", True),
        ("v = AB^3", True),
        ("AB = 8", False),
        ("AB = 2", False),
        ("AB = 90", False),
        ("AB = 20 + 1", False),
        ("AB = 3*BC", False),
        ("∠ABC = 60", False),
        ("AB is eight", False),
        ("Find 5*AB", False),
        ("Find 7", False),
    ],
)
def test_a_number_that_the_problem_does_not_hold_is_refused(line, is_taken):
    def read():
        return read_restatement(f"{line}\nFind AB", "Take 7 from twenty-one.", None)

    if is_taken:
        assert read().facts
    else:
        with pytest.raises(FactError):
            read()


def test_the_user_s_facts_and_the_question_s_rounding_still_hold():
    question = f"{QUESTION} Give your answer to 1 decimal place."
    solution = geotrace.solve(question, facts=["BC = 6 m"], reader=lambda turns, picture: GOOD)
    assert solution.text == "AC = 13.4 m"


def test_several_things_and_a_greatest_value_can_be_asked_for():
    parts = solve_restated(f"{GOOD} in cm\nFind area(ABCD)", QUESTION, None).parts
    assert [part.answer for part in parts] == pytest.approx([1300, 60])
    reply = "ABCD is a rectangle\nperimeter(ABCD) = 12\nFind the greatest area(ABCD)"
    assert solve_restated(reply, QUESTION, None).answer == pytest.approx(9)


def test_all_that_the_guide_shows_is_read_as_it_is_meant():
    relations, measures = prompt.example_relations(), prompt.example_measures()
    assert {r.kind for r in relations} == set(RELATIONS)
    assert {m.kind for m in measures} == set(MEASURES)
    for fact in [*relations, *(Equation(measure, Unknown("q")) for measure in measures)]:
        assert parse_fact(str(fact)) == fact
    answers = [
        solve_restated(reply, asked, None).answer for asked, reply in prompt.EXAMPLES.items()
    ]
    assert answers == pytest.approx([12, 682.30], abs=0.01)


def test_a_real_model_on_a_server_cannot_make_an_answer_verified(server, monkeypatch):
    from geotrace.chat_models import load_chat_model

    try:
        model = load_chat_model("HuggingFaceTB/SmolLM2-135M-Instruct")
    except ModelError as error:
        pytest.skip(str(error))
    monkeypatch.setattr(asking, "TRIES", 1)
    monkeypatch.setattr(readers, "PATIENCE", 60)
    written = []

    def complete(body):
        written.extend(model.replies(body["messages"], None, max_new_tokens=8))
        return written[0]

    server.script = [complete]
    solution = geotrace.solve(QUESTION, reader=server.url)
    load_chat_model.cache_clear()
    own = geotrace.solve(QUESTION)
    assert written[0].strip() and (solution.answer, solution.status) == (own.answer, own.status)
    assert solution.status != "verified"
    assert "restatements could be solved" in solution.reason
