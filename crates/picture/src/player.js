"use strict";
const byId = (id) => document.getElementById(id);
const { heading, homes, walker, frames } = JSON.parse(byId("data").textContent);
const movers = document.querySelectorAll(".mover");
const last = frames.length - 1;
// A long answer plays faster, so that none takes much over half a minute.
const pace = Math.min(500, Math.max(16, 30000 / frames.length));
const stride = Math.ceil((frames.length * pace) / 40000);
let step = 0;
let timer = null;

const letters = frames.slice(1).map((frame, index) => {
  const letter = document.createElement("span");
  letter.textContent = frame.letter;
  letter.onclick = () => jumpTo(index + 1);
  return byId("moves").appendChild(letter);
});

function show(wanted) {
  letters[step - 1]?.classList.remove("current");
  step = Math.min(last, Math.max(0, wanted));
  const states = homes.map((home) => ({ at: home, moved: false, gone: false }));
  const trail = walker === null ? [] : [homes[walker]];
  for (const frame of frames.slice(0, step + 1)) {
    for (const [id, to] of frame.shifts) {
      states[id] = { at: to ?? states[id].at, moved: true, gone: to === null };
      if (id === walker && to) trail.push(to);
    }
  }
  states.forEach(({ at, moved, gone }, id) => {
    movers[id].style.transform = `translate(${at[0] - homes[id][0]}px, ${at[1] - homes[id][1]}px)`;
    movers[id].classList.toggle("moved", moved);
    movers[id].classList.toggle("gone", gone);
  });
  for (const mark of document.querySelectorAll("[data-from]")) {
    mark.style.display = mark.dataset.from <= step && step < mark.dataset.until ? "" : "none";
  }
  byId("trail").setAttribute("points", trail.join(" "));
  byId("faults").style.display = step === last ? "" : "none";
  byId("slider").value = step;
  byId("caption").textContent = frames[step].caption;
  const letter = letters[step - 1];
  letter?.classList.add("current");
  byId("moves").scrollTop = letter ? letter.offsetTop - letter.offsetHeight : 0;
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function togglePlay() {
  if (timer !== null) return pause();
  if (step === last) show(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    show(step + stride);
    if (step === last) pause();
  }, pace);
}

function jumpTo(wanted) {
  pause();
  show(wanted);
}

const keys = {
  ArrowLeft: () => jumpTo(step - 1),
  ArrowRight: () => jumpTo(step + 1),
  Home: () => jumpTo(0),
  End: () => jumpTo(last),
  " ": togglePlay,
};
document.onkeydown = (event) => {
  const pressesButton = event.key === " " && event.target.tagName === "BUTTON";
  if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
byId("back").onclick = keys.ArrowLeft;
byId("forward").onclick = keys.ArrowRight;
byId("play").onclick = togglePlay;
byId("slider").max = last;
byId("slider").oninput = (event) => jumpTo(event.target.valueAsNumber);
byId("board").style.setProperty("--glide", `${0.6 * pace}ms`);
byId("heading").textContent = document.title = heading;
show(0);
