"""The two things that the server does: draw an address, and perform an action."""

import logging
import math
from collections.abc import Iterator, Mapping
from typing import Any

from dash.development.base_component import Component

import chain
from chain import Board
from dashboard import downloads
from dashboard.components import shell
from dashboard.components.page import Outcome, Part, Scene, Updates
from dashboard.figures import style
from dashboard.pages import PAGE_ACTIONS, PAGES
from dashboard.state import edits as editing
from dashboard.state import links as address
from dashboard.state import variants
from dashboard.state.catalogue import picker_updates

log = logging.getLogger("snakechain")

# Processor seconds. They hold whatever the browser sends, so no request keeps a worker long.
ANSWER_BUDGET, REQUEST_BUDGET = 0.3, 0.6
ACTIONS = PAGE_ACTIONS | downloads.ACTIONS | editing.ACTIONS | variants.ACTIONS
_FAULT = (
    "Something went wrong on the server, and has been logged. Your board is safe in the address."
)


def draw(request: Mapping[str, Any], catalogue: Mapping[str, Board]) -> dict[str, Any]:
    """What must change for a browser that shows `drawn` to show `address`."""
    fields, problems = address.parsed(str(request.get("address", "")))
    drawn = None if request.get("drawn") is None else address.parsed(str(request["drawn"]))[0]
    if drawn is not None and drawn.get("page") != fields.get("page"):
        drawn = None
    scene = Scene(fields, catalogue, drawn, problems)
    page = PAGES[scene.choice("page", PAGES)]
    with chain.budget(ANSWER_BUDGET, REQUEST_BUDGET):
        updates = picker_updates("picker", catalogue, scene.board)
        for part in page.parts:
            if scene.changed((*address.GAME_KEYS, *part.keys)):
                updates |= _drawn_part(part, scene)
        mean = None if page.name == "compare" else _finite_mean(scene)
    if drawn is None:
        frame, header = shell.page_frame(page)
        updates = {"page": frame} | header | _filled(frame, updates)
    updates["notice"] = "\n".join(dict.fromkeys(scene.problems))
    for problem in scene.problems:
        log.info("Told a visitor: %r", problem[:300])
    return {
        "ticket": request.get("ticket"),
        "updates": updates,
        "mean": mean,
        "title": f"{scene.board.name} · snakechain",
        "stem": downloads.file_stem(scene.board),
        "implied": variants.implied(scene) if page.name == "compare" else {},
    }


def _drawn_part(part: Part, scene: Scene) -> Updates:
    try:
        return part.draw(scene)
    except chain.ChainError as error:
        message = str(error)
    except Exception:
        log.exception("Could not draw %r", dict(scene.fields))
        message = _FAULT
    cleared = {name: style.empty() if name.endswith(".figure") else "" for name in part.clears}
    if part.says == "notice":
        scene.problems.append(message)
        return cleared
    return cleared | {part.says: message}


def _finite_mean(scene: Scene) -> float | None:
    try:
        return scene.game.mean if math.isfinite(scene.game.mean) else None
    except chain.ChainError:
        return None


def _components(node: object) -> Iterator[Component]:
    if isinstance(node, Component):
        yield node
        yield from _components(getattr(node, "children", None))
    elif isinstance(node, list):
        for child in node:
            yield from _components(child)


def _filled(frame: Component, updates: Updates) -> Updates:
    """Write updates into a new page, so that it arrives whole. Those left over are returned."""
    by_id = {getattr(component, "id", None): component for component in _components(frame)}
    outside = {}
    for target, value in updates.items():
        name, _, prop = target.partition(".")
        if name in by_id:
            setattr(by_id[name], prop or "children", value)
        else:
            outside[target] = value
    return outside


def perform(request: Mapping[str, Any], catalogue: Mapping[str, Board]) -> dict[str, Any]:
    action, given = ACTIONS.get(str(request.get("name"))), request.get("args")
    args = {str(key): str(value) for key, value in given.items()} if isinstance(given, dict) else {}
    scene = Scene(address.parsed(str(request.get("address", "")))[0], catalogue)
    try:
        if action is None:
            raise chain.ChainError("This page is out of date. Reload it.")
        with chain.budget(REQUEST_BUDGET, REQUEST_BUDGET):
            outcome = action.perform(scene, args)
    except chain.ChainError as error:
        log.info("Told a visitor: %r", str(error)[:300])
        outcome = (
            Outcome({action.says: str(error)})
            if action and action.says
            else Outcome(flash=str(error))
        )
    except Exception:
        log.exception("Could not perform %r", request.get("name"))
        outcome = Outcome(flash=_FAULT)
    return {"ticket": request.get("ticket"), **vars(outcome)}
