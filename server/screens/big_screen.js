// Plays the big screen's new beats one after another, and keeps all its words in view. `live.js` says when it has drawn.

const HOLD = 2200; // milliseconds for which a beat stays up while others wait
const MAJOR_HOLD = 4000;
const LEAST_HOLD = 900;
const LONGEST_WAIT = 16000; // for the last of many beats, unless that would leave each less than LEAST_HOLD
const MOST_BEHIND = 2; // earlier major beats that stay in view as a line each
const FITTED = ["standing", "crowd", "heroes", "beats", "next"]; // in this order, as the last two get what is left

/** @type {(selector: string) => HTMLElement[]} */
const all = selector => Array.from(document.querySelectorAll(selector));
const beats = () => all("#part-beats > .beat");
/** @type {(beat: HTMLElement) => string} */
const keyOf = beat => beat.dataset.key ?? "";

/** @type {string[] | null} the keys of the beats at the last drawing */
let known = null;
let playing = ""; // the key of the one that is up
let timer = 0;

// A later move cuts in on an earlier one's beats, as the table has gone on without them.
function onDrawn() {
  const keys = beats().map(keyOf);
  const before = known ?? keys; // a screen that has just been opened has nothing to catch up on
  const firstNew = keys.findIndex(key => !before.includes(key));
  known = keys;
  if (firstNew >= 0) play(firstNew, holdsFrom(firstNew));
  else if (keys.includes(playing)) show(keys.indexOf(playing));
  else play(keys.length - 1, []);
}

/**
 * Puts up the beat at this place, and then each later one.
 * @param {number} place
 * @param {number[]} holds for how long each stays up
 */
function play(place, [hold, ...later]) {
  clearTimeout(timer);
  playing = known?.[place] ?? "";
  show(place);
  if (later.length) timer = setTimeout(() => known?.[place + 1] && play(place + 1, later), hold);
}

/** @param {number} place */
function holdsFrom(place) {
  /** @type {number[]} */
  const usual = beats()
    .slice(place)
    .map(beat => (beat.matches(".major") ? MAJOR_HOLD : HOLD));
  const haste = Math.min(1, LONGEST_WAIT / usual.reduce((sum, hold) => sum + hold));
  return usual.map(hold => Math.max(hold * haste, LEAST_HOLD));
}

/** @param {number} place */
function show(place) {
  const behind = beats()
    .filter((beat, at) => at < place && beat.matches(".major"))
    .slice(-MOST_BEHIND);
  beats().forEach((beat, at) => {
    beat.classList.toggle("playing", at === place);
    beat.classList.toggle("behind", behind.includes(beat));
  });
  fit();
}

// Nobody scrolls a television, so the words of each part shrink until all of it shows.
function fit() {
  document.body.classList.toggle("beats-alone", !all("#part-next").length);
  for (const part of FITTED.flatMap(name => all(`#part-${name}`))) {
    for (let scale = 1; scale > 0.3; scale -= 0.05) {
      part.style.fontSize = `${scale}em`;
      if (part.scrollHeight <= part.clientHeight + 1) break;
    }
  }
}

addEventListener("drawn", onDrawn);
addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
