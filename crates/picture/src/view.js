"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

// Which part of the board is seen: zooming, panning, and the numbers of the rows and columns.
const view = (() => {
  const LARGEST_CELL = 72;
  const LEAST_TEXT = 12;
  const NUMBERS_APART = 28;
  const board = byId("board");
  const { cell, columns, rows } = data;
  const { x: corner, width, height } = board.viewBox.baseVal;
  const whole = [width, height];
  // In the board's units. `zoom` is 1 when all of it fits.
  let centre = whole.map((length) => corner + length / 2);
  let zoom = 1;

  const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
  const pixels = () => [board.clientWidth, board.clientHeight];
  const fitting = () => Math.min(LARGEST_CELL / cell, ...pixels().map((length, axis) => length / whole[axis]));
  const scale = () => zoom * fitting();
  const seen = () => pixels().map((length) => length / scale());

  function draw() {
    zoom = clamp(zoom, 1, LARGEST_CELL / cell / fitting());
    centre = seen().map((length, axis) => {
      const half = Math.min(length, whole[axis]) / 2;
      return clamp(centre[axis], corner + half, corner + whole[axis] - half);
    });
    const origin = seen().map((length, axis) => centre[axis] - length / 2);
    board.setAttribute("viewBox", [...origin, ...seen()].join(" "));
    const numbers = byId("numbers");
    numbers.style.display = numbers.getAttribute("font-size") * scale() < LEAST_TEXT ? "none" : "";
    byId("rulers").replaceChildren(...ruler(0, columns, origin), ...ruler(1, rows, origin));
  }

  function* ruler(axis, count, origin) {
    const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => step * cell * scale() >= NUMBERS_APART) ?? 1000;
    const across = Math.max(0, (corner - origin[1 - axis]) * scale());
    for (let number = every; number <= count; number += every) {
      const along = ((number - 0.5) * cell - origin[axis]) * scale();
      if (along < 0 || along > pixels()[axis]) continue;
      const label = document.createElement("span");
      label.textContent = number;
      label.className = axis === 0 ? "column" : "row";
      label.style.left = `${axis === 0 ? along : across}px`;
      label.style.top = `${axis === 0 ? across : along}px`;
      yield label;
    }
  }

  function zoomBy(factor, focus = centre) {
    zoom *= factor;
    centre = focus;
    draw();
  }

  // Keeps a point within the middle half of the view.
  function follow(point) {
    centre = seen().map((length, axis) => clamp(centre[axis], point[axis] - length / 4, point[axis] + length / 4));
    draw();
  }

  // One pointer drags, and two pinch.
  const pointers = new Map();
  const spread = () => {
    const [a, b] = pointers.values();
    return b ? Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 : 1;
  };
  board.onpointerdown = (event) => {
    if (event.isTrusted) board.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
  };
  board.onpointerup = board.onpointercancel = (event) => pointers.delete(event.pointerId);
  board.onpointermove = (event) => {
    const [from, to, before] = [pointers.get(event.pointerId), [event.clientX, event.clientY], spread()];
    if (!from) return;
    pointers.set(event.pointerId, to);
    zoomBy(spread() / before, centre.map((at, axis) => at - (to[axis] - from[axis]) / scale() / pointers.size));
  };
  board.onwheel = (event) => {
    event.preventDefault();
    const under = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM().inverse());
    const before = zoom;
    zoomBy(event.deltaY < 0 ? 1.2 : 1 / 1.2);
    zoomBy(1, [under.x, under.y].map((at, axis) => at + ((centre[axis] - at) * before) / zoom));
  };
  new ResizeObserver(draw).observe(byId("stage"));
  draw();
  return { zoomBy, follow };
})();
