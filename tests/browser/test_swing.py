"""The swing's labels, as Chromium draws them."""

import pytest

import warcouncil as wc

# Each label that a drawn line passes through, or that another label touches.
_CROSSED = """chart => {
  const labels = [...chart.querySelectorAll(".annotation-text")];
  const boxes = labels.map(text => text.getBoundingClientRect());
  const lines = [...chart.querySelectorAll(".js-line, .zerolinelayer path, .annotation-arrow-g path")];
  const pointsOf = line => Array.from({length: line.getTotalLength()},
    (_, at) => line.getPointAtLength(at).matrixTransform(line.getScreenCTM()));
  const points = lines.filter(line => getComputedStyle(line).strokeWidth !== "0px").flatMap(pointsOf);
  const holds = (box, {x, y}) => x > box.left + 1 && x < box.right - 1 && y > box.top + 2 && y < box.bottom - 2;
  const touch = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  const isCrossed = box => points.some(point => holds(box, point)) || boxes.some(b => b !== box && touch(box, b));
  return {labels: labels.length, crossed: labels.filter((_, at) => isCrossed(boxes[at])).map(text => text.textContent)};
}"""


def swing_labels(app, name, number):
    chart = app.open("battle", wc.load(name), battle=number).page.locator(".js-plotly-plot").first
    chart.locator(".annotation-text").first.wait_for()
    return chart.evaluate(_CROSSED)


@pytest.mark.parametrize("size", ["app", "phone"])
def test_no_label_on_the_opening_examples_swing_is_crossed(size, request):
    found = swing_labels(request.getfixturevalue(size), "the-crossing", 1)
    assert (found["labels"] > 4, found["crossed"]) == (True, [])
