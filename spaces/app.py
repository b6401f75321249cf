"""The web app, which is both `geotrace demo` and the Space."""

from __future__ import annotations

from typing import Any

import gradio

import geotrace
from geotrace.examples import all_examples
from geotrace.spaces import actions, views

MAX_UPLOAD, MAX_WAITING = "20mb", 64
# Uploads are looked over this often, and deleted at this age, in seconds.
UPLOAD_LIFE = (600, 3600)
# The models are shared and solving has a time limit, so requests take turns.
ONE_AT_A_TIME: dict[str, Any] = {"concurrency_id": "models", "concurrency_limit": 1}
PAGE_ONLY: dict[str, Any] = {"api_visibility": "private", **ONE_AT_A_TIME}


def build() -> gradio.Blocks:
    with gradio.Blocks(title="geotrace", analytics_enabled=False, delete_cache=UPLOAD_LIFE) as app:
        gradio.Markdown(
            "# geotrace\nTrace a geometry figure, take it away as a drawing, and ask about it."
        )
        _page()
        _routes()
    return app.queue(max_size=MAX_WAITING, api_open=False)


def _page() -> None:
    question = gradio.Textbox(
        label="Question",
        placeholder="Find x.",
        info="Leave it empty if it is printed in the picture.",
        max_lines=6,
        render=False,
    )
    with gradio.Row():
        with gradio.Column(min_width=300):
            image = gradio.Image(
                label="Figure",
                type="filepath",
                image_mode=None,
                format="png",
                sources=["upload", "clipboard"],
                height=300,
                buttons=[],
                elem_id="picture",
            )
            # Gradio would decode the upload itself, before its size has been checked.
            image.preprocess = lambda upload: upload and upload.path
            opener = gradio.UploadButton(
                "Open a PDF or a HEIC photo", file_types=[".pdf", ".heic", ".heif"], size="sm"
            )
            opener.upload(actions.as_picture, opener, image, **PAGE_ONLY)
            examples = all_examples()
            gradio.Examples(
                [[example.image, example.question or ""] for example in examples.values()],
                [image, question],
                example_labels=[name.capitalize() for name in examples],
                cache_examples=False,
                api_visibility="private",
            )
            ruler = gradio.Radio(
                [(name.replace("inf", "∞"), name) for name in actions.RULERS],
                value="4",
                label="Ruler",
                info="The longest stroke, in twentieths of the picture.",
            )
        with gradio.Column(min_width=300):
            pictures = []
            for title in ("Strokes", "What was read", "Redrawn"):
                with gradio.Tab(title):
                    pictures.append(
                        gradio.HTML(views.NOTHING_YET, elem_classes="view", padding=False)
                    )
            notice = gradio.HTML(padding=False, elem_id="notice")
            downloads = gradio.HTML(padding=False)
    with gradio.Row():
        with gradio.Column(min_width=300):
            question.render()
            facts = gradio.Textbox(
                label="Facts in the picture",
                info="One a line. Correct, add or delete any, then solve again.",
                placeholder="AB = 6",
                lines=3,
            )
            button = gradio.Button("Solve", variant="primary")
        with gradio.Column(min_width=300):
            solution = gradio.HTML(padding=False, elem_id="solution")
    as_read = gradio.Textbox(visible=False)

    traced = [*pictures, downloads, notice, facts, as_read]
    image.change(lambda: "", None, solution, api_visibility="private", show_progress="hidden")
    image.change(actions.trace, [image, ruler], traced, show_progress_on=pictures, **PAGE_ONLY)
    ruler.change(actions.trace, [image, ruler], traced, show_progress_on=pictures, **PAGE_ONLY)
    asked = [image, ruler, question, facts, as_read]
    gradio.on([button.click, question.submit], actions.answer, asked, solution, **PAGE_ONLY)


def _routes() -> None:
    with gradio.Group(visible=False):
        image, reply = gradio.File(label="image"), gradio.JSON(label="result")
        ruler, question = gradio.Textbox(label="ruler"), gradio.Textbox(label="question")
        facts, trigger = gradio.Textbox(label="facts"), gradio.Button()
    facts.preprocess = lambda given: given  # a list of facts is as good as lines
    trigger.click(actions.parse_route, [image, ruler], reply, api_name="parse", **ONE_AT_A_TIME)
    trigger.click(
        actions.solve_route, [image, question, facts], reply, api_name="solve", **ONE_AT_A_TIME
    )


def launch(
    host: str | None = None,
    port: int | None = None,
    reader: str | None = None,
    reader_model: str | None = None,
    **options: Any,
) -> gradio.Blocks:
    """Serve the app: on loopback, unless `host` or Gradio's GRADIO_SERVER_NAME says otherwise."""
    actions.READER.update(reader=reader, reader_model=reader_model)
    # This loads the models, which the first visitor would wait for, and refuses a bad reader.
    geotrace.solve(*geotrace.example(), **actions.READER)
    app = build()
    theme = gradio.themes.Default(
        primary_hue="blue",
        font=["system-ui", "sans-serif"],
        font_mono=["ui-monospace", "monospace"],
    ).set(body_text_color_subdued="*neutral_500")
    app.launch(
        server_name=host,
        server_port=port,
        share=False,
        ssr_mode=False,
        enable_monitoring=False,
        max_file_size=MAX_UPLOAD,
        theme=theme,
        css=views.CSS,
        footer_links=["api"],
        **options,
    )
    return app


if __name__ == "__main__":
    launch()
