"""The web app, which is both `geotrace demo` and the Space."""

from __future__ import annotations

from html import escape
from importlib import resources
from string import Template
from typing import Any

import gradio

import geotrace
from geotrace.examples import all_examples
from geotrace.spaces import inputs, routes, working

MAX_WAITING = 64
# Uploads are looked over this often, and deleted at this age, in seconds.
UPLOAD_LIFE = (600, 3600)
# The models are shared and solving has a time limit, so requests take turns.
ONE_AT_A_TIME: dict[str, Any] = {"concurrency_id": "models", "concurrency_limit": 1}
WORDED_EXAMPLES = {
    "Ladder": "A 13 m ladder leans against a wall. Its foot is 5 m from the wall. "
    "How high up the wall does it reach?",
    "Proof": "ABCD is a parallelogram. Prove that △ABD ≅ △CDB.",
}
READER_NOTE = "A question that geotrace cannot read goes to a chat model, with its picture."


def build() -> gradio.Blocks:
    with gradio.Blocks(title="geotrace", analytics_enabled=False, delete_cache=UPLOAD_LIFE) as app:
        _page()
        _routes()
    return app.queue(max_size=MAX_WAITING, api_open=False)


def _page() -> None:
    """`page.js` keeps the page's state, and asks for a reply by the `submit` event."""
    examples = [(name, name.capitalize(), e.question or "") for name, e in all_examples().items()]
    examples += [("", label, question) for label, question in WORDED_EXAMPLES.items()]
    content = Template(_asset("page.html")).substitute(
        examples="".join(
            f'<button data-example="{name}" data-question="{escape(question)}">{label}</button>'
            for name, label, question in examples
        ),
        rulers="".join(
            f'<option value="{name}">{name.replace("inf", "∞")}</option>' for name in inputs.RULERS
        ),
        megabytes=inputs.MAX_MEGABYTES,
        reader=READER_NOTE if inputs.READER.get("reader") else "",
    )
    page = gradio.HTML(content, js_on_load=_asset("page.js"), apply_default_css=False)
    upload = _file()
    request, reply = gradio.JSON(visible=False), gradio.JSON(visible=False)
    asked = page.submit(
        working.respond,
        [upload, request],
        reply,
        js="() => geotrace.request()",
        trigger_mode="multiple",
        show_progress="hidden",
        api_visibility="private",
        **ONE_AT_A_TIME,
    )
    asked.success(None, reply, js="reply => geotrace.show(reply)")
    asked.failure(None, js="() => geotrace.fail()")


def _routes() -> None:
    with gradio.Group(visible=False):
        image, reply = _file(label="image"), gradio.JSON(label="result")
        ruler, question = gradio.Textbox(label="ruler"), gradio.Textbox(label="question")
        facts, trigger = gradio.Textbox(label="facts"), gradio.Button()
    facts.preprocess = lambda given: given  # a list of facts is as good as lines
    trigger.click(routes.parse_route, [image, ruler], reply, api_name="parse", **ONE_AT_A_TIME)
    trigger.click(
        routes.solve_route, [image, question, facts], reply, api_name="solve", **ONE_AT_A_TIME
    )


def _file(label: str | None = None) -> gradio.File:
    """An upload, by its path. Gradio never decodes a File, and does check that it is one of the
    uploads; but its own `preprocess` leaves an empty file behind at every request."""
    file = gradio.File(label=label, visible=label is not None)
    file.preprocess = lambda given: given and given.path
    return file


def _asset(name: str) -> str:
    return resources.files("geotrace.spaces").joinpath(name).read_text("utf-8")


def launch(
    host: str | None = None,
    port: int | None = None,
    reader: str | None = None,
    reader_model: str | None = None,
    **options: Any,
) -> gradio.Blocks:
    """Serve the app: on loopback, unless `host` or Gradio's GRADIO_SERVER_NAME says otherwise."""
    inputs.READER.update(reader=reader, reader_model=reader_model)
    # This loads the models, which the first visitor would wait for, and refuses a bad reader.
    geotrace.solve(*geotrace.example(), **inputs.READER)
    app = build()
    theme = gradio.themes.Default(
        primary_hue="blue",
        font=["system-ui", "sans-serif"],
        font_mono=["ui-monospace", "monospace"],
    )
    app.launch(
        server_name=host,
        server_port=port,
        share=False,
        ssr_mode=False,
        enable_monitoring=False,
        run_history=False,
        max_file_size=f"{inputs.MAX_MEGABYTES}mb",
        theme=theme,
        css=_asset("page.css"),
        footer_links=["api"],
        **options,
    )
    return app


if __name__ == "__main__":
    launch()
