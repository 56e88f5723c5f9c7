// Zooms in every way, and leaves in a last element how far each moved the point that it should hold.
(() => {
  const board = document.getElementById("board");
  const { x, y, width, height } = board.getBoundingClientRect();
  const middle = new DOMPoint(Math.round(x + width / 2), Math.round(y + height / 2));
  const aside = new DOMPoint(middle.x + 20, Math.round(y + height / 5));
  const seen = {};

  function measure(gesture, point, act) {
    const before = board.getScreenCTM();
    act();
    const after = board.getScreenCTM();
    const moved = point.matrixTransform(before.inverse()).matrixTransform(after);
    seen[gesture] = { growth: after.a / before.a, drift: Math.hypot(moved.x - point.x, moved.y - point.y) };
  }
  const wheel = (deltaX, deltaY) =>
    board.dispatchEvent(new WheelEvent("wheel", { clientX: aside.x, clientY: aside.y, deltaX, deltaY, cancelable: true }));
  const finger = (type, pointerId, reach) =>
    board.dispatchEvent(new PointerEvent(type, { pointerId, clientX: aside.x + reach, clientY: aside.y }));

  seen.scrollsWhenWhole = wheel(0, 120);
  measure("nudge", aside, () => wheel(0, -4));
  measure("wheel", aside, () => [1, 2, 3, 4].forEach(() => wheel(0, -120)));
  measure("pinch", aside, () => {
    finger("pointerdown", 1, -10);
    finger("pointerdown", 2, 10);
    finger("pointermove", 1, -20);
    finger("pointermove", 2, 20);
  });
  measure("plus", middle, () => document.getElementById("in").click());
  measure("sideways", aside, () => wheel(120, 3));
  seen.scrollsWhenZoomed = wheel(0, 120);

  document.body.appendChild(document.createElement("pre")).textContent = JSON.stringify(seen);
  console.log("driver done");
})();
