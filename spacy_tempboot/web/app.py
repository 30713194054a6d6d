"""The routes. Each calls what a command or a Python caller would."""

import json
from base64 import b64encode
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from fastapi import Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from ..errors import TempbootError
from ..fixing.examples import Example
from ..fixing.folder import Outdated
from ..pipeline.extraction import extract
from ..pipeline.parsing import parse
from ..timex.calendar.reference import anchor_dates, reference_time
from .gate import MAX_REQUEST_BYTES, Gate
from .learning import Learning
from .views import View
from .workspace import Workspace

_PAGE = Path(__file__).with_name("page")
_CHANGES_SHOWN = 20


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Settings(Strict):
    mode: str | None = Field(default=None, description="auto, news, narrative or scheduling")
    date_order: str | None = Field(default=None, description="MDY or DMY")
    fiscal_year_end: int | None = Field(default=None, description="The last month of the fiscal year")
    country: str | None = Field(default=None, description="As in US or DE-BY")
    timezone: str | None = Field(default=None, description="As in Europe/Paris")


class Call(Settings):
    text: str
    dct: str | None = Field(default=None, description="The text's date, in ISO 8601")
    anchors: dict[str, str] | None = Field(default=None, description="The dates of events, by name")
    lang: str | None = Field(
        default=None, description="Another language than the model's takes its bundled model"
    )
    min_confidence: float | None = None


class ParseCall(Call):
    prefer: Literal["future", "past"] = "future"


class Dates(Strict):
    dct: str = ""
    anchors: dict[str, str] = {}


class Context(Strict):
    """What one tab has changed. The server keeps none of it, so tabs do not disturb each other."""

    settings: Settings = Settings()
    dates: dict[int, Dates] = {}

    def given(self) -> tuple[dict[int, dict[str, Any]], dict[str, Any]]:
        dates = {
            number: {
                "dct": reference_time(own.dct) if own.dct else None,
                "anchors": anchor_dates({name: date for name, date in own.anchors.items() if date}),
            }
            for number, own in self.dates.items()
        }
        return dates, self.settings.model_dump(exclude_none=True)


class Place(Context):
    document: int
    start: int = 0


class Correction(Place):
    end: int
    right: str
    lines: list[str] | None = Field(default=None, description="Those of the preview, to save them")


class Pasted(Strict):
    text: str


class Answer(Strict):
    key: str
    reply: str


class Seeds(Strict):
    seeds: str
    based_on: str
    learn: bool = True
    afresh: bool = False


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        # Users' text may hold half a character, which UTF-8 cannot.
        return json.dumps(content).encode()


def _page() -> HTMLResponse:
    """One response, so that it needs the token only once. Nothing else may run or load."""
    html, style, script = ((_PAGE / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    hashes = [b64encode(sha256(text.encode()).digest()).decode() for text in (style, script)]
    policy = (
        "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    html = html.replace("<style>", f"<style>{style}").replace("<script>", f"<script>{script}")
    return HTMLResponse(html, headers={"Content-Security-Policy": policy.format(*hashes)})


def _key(example: Example) -> str:
    return sha256(json.dumps(asdict(example), sort_keys=True).encode()).hexdigest()[:16]


def build_app(workspace: Workspace, learning: Learning, token: str, port: int) -> FastAPI:
    app = FastAPI(
        title="tempboot",
        description=f"Time expressions with their values. A request may have {MAX_REQUEST_BYTES:,} bytes.",
        # These pages would load their scripts from the network.
        docs_url=None,
        redoc_url=None,
        default_response_class=Json,
        dependencies=[Depends(HTTPBearer(auto_error=False))],
    )
    app.add_middleware(Gate, token=token, port=port)

    @app.exception_handler(TempbootError)
    def refuse(request: Request, error: TempbootError) -> Response:
        return Json({"detail": str(error)}, 409 if isinstance(error, Outdated) else 400)

    @app.exception_handler(RequestValidationError)
    def refuse_malformed(request: Request, error: RequestValidationError) -> Response:
        problems = (
            f"{'.'.join(map(str, each['loc'][1:])) or 'body'}: {each['msg']}" for each in error.errors()
        )
        return Json({"detail": "; ".join(problems)}, 422)

    _add_calls(app, workspace)
    _add_page(app, workspace, learning)
    return app


def _add_calls(app: FastAPI, workspace: Workspace) -> None:
    folder = workspace.folder

    def arguments(call: Call) -> dict[str, Any]:
        lang = call.lang or folder.model.locale.code
        is_own = folder.model.nlp.path and lang.lower().split("-")[0] == folder.model.locale.code
        return (
            workspace.settings
            | call.model_dump(exclude_none=True)
            | {"lang": lang, "model": folder.path if is_own else None}
        )

    @app.post("/extract", summary="The time expressions of a text, as `extract` gives them")
    def extract_text(call: Call) -> list[dict[str, Any]]:
        return Json(extract(**arguments(call)))  # type: ignore[return-value]

    @app.post("/parse", summary="The one time that a phrase names, as `parse` gives it, or null")
    def parse_phrase(call: ParseCall) -> dict[str, Any] | None:
        return Json(parse(**arguments(call)))  # type: ignore[return-value]


def _add_page(app: FastAPI, workspace: Workspace, learning: Learning) -> None:
    folder, page = workspace.folder, _page()

    def route(path: str, method: str = "POST") -> Any:
        return app.api_route(path, methods=[method], include_in_schema=False, response_model=None)

    route("/", "GET")(lambda: page)

    @route("/page/state", "GET")
    def state() -> View:
        model = folder.model
        saved = asdict(model.normalizer.settings) if model.normalizer else {}
        settings = {name: (saved | workspace.settings).get(name) for name in Settings.model_fields}
        return {"model": str(folder.path), "lang": model.locale.code, "settings": settings}

    @route("/page/documents", "GET")
    def documents(query: str = "", offset: int = Query(0, ge=0)) -> View:
        return workspace.listing(query, offset)

    @route("/page/documents")
    def paste(pasted: Pasted) -> int:
        return workspace.paste(pasted.text)

    @route("/page/view")
    def view(place: Place) -> View:
        dates, settings = place.given()
        return workspace.view(workspace.document(place.document, dates), place.start, settings)

    @route("/page/fix")
    def fix(given: Correction) -> View:
        dates, settings = given.given()
        document, is_preview = workspace.document(given.document, dates), given.lines is None
        result, read = workspace.fix(
            given.document, document, given.start, given.end, given.right, settings, is_preview
        )
        if not is_preview:
            if result.lines != given.lines:
                raise Outdated("The model has changed meanwhile, and so has this fix. Try it again.")
            return {"key": _key(result.save())}
        changes = [change._asdict() for change in result.changes[:_CHANGES_SHOWN]]
        counts = {"count": len(result.changes), "read": read}
        return {
            "before": result.before,
            "after": result.after,
            "lines": result.lines,
            "changes": changes,
            **counts,
        }

    @route("/page/fixes", "GET")
    def fixes() -> list[View]:
        failing = folder.failing()
        return [
            {
                "key": _key(each),
                "text": each.quoted(),
                "right": each.right,
                "lines": each.lines,
                "holds": each not in failing,
            }
            for each in reversed(folder.examples())
        ]

    @route("/page/fixes/{key}", "DELETE")
    def undo(key: str) -> None:
        if not (found := [each for each in folder.examples() if _key(each) == key]):
            raise Outdated("That fix has been undone or replaced already.")
        folder.undo(found[0])

    @route("/page/queue/spans")
    def least_confident(context: Context) -> list[View]:
        return workspace.least_confident(*context.given())

    route("/page/queue/question", "GET")(workspace.question)
    route("/page/queue/suggestions", "GET")(workspace.suggestions)

    @route("/page/queue/question")
    def answer(given: Answer) -> None:
        workspace.answer(given.key, given.reply)

    @route("/page/seeds", "GET")
    def seeds() -> View:
        progress = {"running": learning.is_running, "failed": learning.failed, "log": learning.log[-200:]}
        return {"seeds": learning.seeds(), "file": str(learning.seeds_file), **progress}

    @route("/page/seeds")
    def save_seeds(given: Seeds) -> None:
        learning.save_seeds(given.seeds, given.based_on)
        if given.learn:
            learning.start(workspace.documents, given.afresh)

    @route("/page/download/{format}")
    def download(format: Literal["csv", "ics"], context: Context) -> Response:
        return Response(workspace.download(format, *context.given()), media_type="application/octet-stream")
