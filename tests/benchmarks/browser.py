"""Our table in Chromium, on a map of 5,000 walls and 120 tokens."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from holdtheline.client import connect
from tests.benchmarks.measure import Row
from tests.browser.screen import Screen, launch
from tests.serving import RunningBridge

ROOMS, SIDE = 32, 8
FRAME_MS = 1000 / 60
FRAMES = 120
SHOTS = 15
# Timestamps of frames are rounded, so even an idle page is a hair over.
SLACK = 1.05

CLICK_TO_CARD = """async () => {
    const start = performance.now();
    const card = new Promise((drawn) =>
        new MutationObserver(drawn).observe(document.querySelector(".cards ol"), { childList: true }));
    document.querySelector('.popup [data-method="shoot"]').click();
    await card;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - start;
}"""
# One step of a gesture for each frame, as a browser delivers a real pointer's.
MEAN_FRAME = """async ({ frames, zoom, x, y }) => {
    const map = document.querySelector(".viewport");
    const start = await new Promise(requestAnimationFrame);
    let now = start;
    for (let frame = 0; frame < frames; frame += 1) {
        const turn = (4 * Math.PI * frame) / frames;
        const at = { clientX: x + 90 * Math.sin(turn), clientY: y + 60 * (1 - Math.cos(turn)), pointerId: 1 };
        const wheel = { ...at, deltaY: -30 * Math.sin(turn) };
        map.dispatchEvent(zoom ? new WheelEvent("wheel", wheel) : new PointerEvent("pointermove", at));
        now = await new Promise(requestAnimationFrame);
    }
    const moved = document.querySelector(".slider").style.transform || document.querySelector(".tip:not([hidden])");
    if (!moved) throw new Error("The gesture did nothing.");
    return (now - start) / frames;
}"""


def hulk():
    """Rooms with a gap in each wall, and a pair of enemies in those near the middle."""
    walls = []
    for x, y in ((SIDE * column, SIDE * row) for column in range(ROOMS) for row in range(ROOMS)):
        pieces = ((0, 0, 3, 0), (5, 0, 8, 0), (0, 0, 0, 3), (0, 5, 0, 8), (1, 1, 2, 1))
        walls += [{"from": [x + x1, y + y1], "to": [x + x2, y + y2]} for x1, y1, x2, y2 in pieces]
    tokens = [
        {"id": f"{side}{number}", "side": side, "profile": "target", "at": at}
        for number in range(60)
        for side, across in (("blue", 2), ("red", 6))
        for at in [[SIDE * (12 + number % 8) + across, SIDE * (12 + number // 8) + 4]]
    ]
    profiles = {"target": {"ballistic": "5D", "toughness": "30D", "weapons": ["bolter"]}}
    return {"ruleset": "d6", "map": {"walls": walls[:5_000]}, "profiles": profiles, "tokens": tokens}


def mean_frame(gm, point, zoom=False):
    x, y = gm.pixel(point)
    gm.page.mouse.move(x, y)
    gm.page.mouse.down()
    mean = gm.page.evaluate(MEAN_FRAME, {"frames": FRAMES, "zoom": zoom, "x": x, "y": y})
    gm.escape()
    gm.page.mouse.up()
    return mean


def measured(gm):
    def frames(job, mean):
        return Row(f"Browser table, {job}: mean frame", mean, FRAME_MS, "60 frames a second", SLACK)

    floor = (124, 126)
    yield frames("panning the whole map", mean_frame(gm, floor))
    yield frames("zooming the whole map", mean_frame(gm, floor, zoom=True))
    gm.press("Show the whole map")
    for _ in range(7):
        gm.press("Zoom in")
    yield frames("panning close up", mean_frame(gm, floor))
    yield frames("dragging a token", mean_frame(gm, (122, 124)))
    times = []
    for _ in range(SHOTS):
        gm.aim("blue27", "red27").locator(".htl-bar").first.wait_for()
        times.append(gm.page.evaluate(CLICK_TO_CARD))
    yield Row("Browser table, click to painted card", statistics.median(times), 100, "the limit", 1)


def rows() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningBridge(Path(folder)) as bridge,
        connect(bridge.link) as table,
        sync_playwright() as playwright,
    ):
        link = bridge.link_for(table=table.open(scenario=hulk())["table"])
        for about in ("head", "dodge"):
            table.prefer(about=about, choice="default")
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 768}, locale="en-GB")
        yield from measured(Screen(page, link))
