// Opens `page` on screens of several sizes, and leaves what it measured in a last element.
(async () => {
  const seen = [];
  for (const [width, height] of [[320, 568], [390, 844], [844, 340], [1280, 720]]) {
    const screen = document.createElement("iframe");
    screen.style = `width: ${width}px; height: ${height}px; border: 0`;
    screen.srcdoc = page;
    await new Promise((resolve) => {
      screen.onload = resolve;
      document.body.append(screen);
    });
    const inner = screen.contentDocument;
    const all = (selector) => [...inner.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    const box = (element) => element.getBoundingClientRect();
    const least = (elements, measure) => Math.min(...elements.map(measure));
    const isWithin = (inside, outside) =>
      inside.left >= outside.left && inside.top >= outside.top && inside.right <= outside.right && inside.bottom <= outside.bottom;
    const [board] = all("#board");
    const measured = {
      screen: `${width}x${height}`,
      leastText: least(all("h1, li, button, output, p, span"), (it) => parseFloat(getComputedStyle(it).fontSize)),
      leastButton: least(all("button"), (it) => Math.min(box(it).width, box(it).height)),
      leastBoardSide: Math.min(box(board).width, box(board).height),
      allInView: all("#board, button, input, output").every((it) => isWithin(box(it), new DOMRect(0, 0, width, height))),
      nothingCutOff: all("header, #caption, #notes").every((it) => it.scrollHeight <= it.clientHeight + 1 && it.scrollWidth <= it.clientWidth),
      hasPlayer: all("#play").length > 0,
      numbers: all("#rulers span").length,
    };

    for (let presses = 0; presses < 12; presses++) all("#in")[0].click();
    measured.zoomedCell = 20 * board.getScreenCTM().a;
    const [list] = all("#moves");
    const scrolled = list?.scrollTop;
    [...(list?.children ?? [])].findLast((move) => move.offsetTop < list.clientHeight)?.click();
    measured.listStayed = list?.scrollTop === scrolled;
    inner.body.dispatchEvent(new KeyboardEvent("keydown", { key: "End", bubbles: true }));
    const end = [...inner.getElementById("trail").points].at(-1);
    const view = board.viewBox.baseVal;
    measured.followed = !end || isWithin(new DOMRect(end.x, end.y), new DOMRect(view.x - 11, view.y - 11, view.width + 22, view.height + 22));
    seen.push(measured);
  }
  document.body.appendChild(document.createElement("pre")).textContent = JSON.stringify(seen);
  console.log("driver done");
})();
