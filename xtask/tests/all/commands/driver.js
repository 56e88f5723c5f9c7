// Works the page's controls as a viewer would, and leaves what it saw in a last element.
(async () => {
  const element = (id) => document.getElementById(id);
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const seen = {};
  const look = (moment) => {
    seen[moment] = {
      step: element("slider").valueAsNumber,
      highlighted: 1 + [...element("moves").children].findIndex((move) => move.className === "current"),
      caption: element("caption").textContent,
      label: element("board").getAttribute("aria-label"),
      board: [...document.querySelectorAll(".mover")].map((mover) => mover.style.transform),
    };
  };

  look("start");
  press("ArrowRight");
  look("right");
  press("ArrowLeft");
  look("left");
  element("forward").click();
  look("button");
  element("play").click();
  element("play").click();
  await wait(2000);
  look("paused");
  element("slider").value = 2;
  element("slider").dispatchEvent(new Event("input"));
  look("slid");
  element("forward").focus();
  element("forward").dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
  await wait(2000);
  look("spacedOnAButton");
  element("slider").value = 0;
  window.dispatchEvent(new Event("pageshow"));
  look("returned");
  press(" ");
  await wait(20000);
  look("spaced");
  press("Home");
  element("in").focus();
  element("in").dispatchEvent(new MouseEvent("click", { detail: 1 }));
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
  await wait(20000);
  look("spacedAfterZooming");
  seen.loaded = performance.getEntriesByType("resource").length;

  document.body.appendChild(document.createElement("pre")).textContent = JSON.stringify(seen);
  console.log("driver done");
})();
