// Moves the report through time. Without it, the page shows the end of the run.
// `npm run build` compiles it to scrubber.js, which is committed.

const playMilliseconds = 8000;
const longestFrameMilliseconds = 400;

function all(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

function startScrubber(bar: HTMLElement, slider: HTMLInputElement, button: HTMLButtonElement): void {
  const places: number[] = JSON.parse(bar.dataset.places ?? "[]");
  const clocks: string[] = JSON.parse(bar.dataset.clocks ?? "[]");
  const last = places.length - 1;
  const frames = all(".frames img");
  const readouts = all("[data-readings]").map((element) => {
    const readings: string[] = JSON.parse(element.dataset.readings ?? "[]");
    return { element, readings };
  });
  let timer: number | undefined;

  function show(moment: number): void {
    slider.valueAsNumber = moment;
    slider.setAttribute("aria-valuetext", clocks[moment] ?? "");
    document.body.style.setProperty("--now", String(places[moment]));
    for (const [i, frame] of frames.entries()) {
      frame.hidden = i !== moment;
    }
    for (const { element, readings } of readouts) {
      element.textContent = readings[moment] ?? "";
    }
  }

  function pause(): void {
    clearInterval(timer);
    timer = undefined;
    button.textContent = "Play";
  }

  function advance(): void {
    show(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last) pause();
  }

  function play(): void {
    if (slider.valueAsNumber === last) show(0);
    timer = setInterval(advance, Math.min(playMilliseconds / last, longestFrameMilliseconds));
    button.textContent = "Pause";
  }

  function goTo(moment: number): void {
    pause();
    show(moment);
  }

  function nearest(place: number): number {
    const distances = places.map((other) => Math.abs(other - place));
    return distances.indexOf(Math.min(...distances));
  }

  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  button.addEventListener("click", () => (timer === undefined ? play() : pause()));
  for (const plot of all(".timed")) {
    plot.addEventListener("click", (event) => {
      const box = plot.getBoundingClientRect();
      goTo(nearest((event.clientX - box.left) / box.width));
    });
  }
  for (const link of all("[data-place]")) {
    // The moment at or after a failure shows it; the nearest may not.
    link.addEventListener("click", () => {
      const moment = places.findIndex((place) => place >= Number(link.dataset.place) - 1e-9);
      goTo(moment < 0 ? last : moment);
    });
  }
  slider.disabled = false;
  button.disabled = false;
  show(last);
}

const bar = document.querySelector<HTMLElement>(".scrubber");
const slider = bar?.querySelector("input");
const button = bar?.querySelector("button");
if (bar && slider && button) startScrubber(bar, slider, button);
