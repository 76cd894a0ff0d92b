// One game's page can take the place of another with no page load (see table/swap.js). The modules
// then run anew, and whatever the former ones left running has to stop.

const life = new AbortController();

/** Every listener on the window, the document or a media query takes it. */
export const { signal } = life;

export const endPage = () => life.abort();

export const onEnd = (action) => signal.addEventListener("abort", action);

/** Never resolves once the page has ended, so that whoever awaits it goes no further. */
export const stillHere = () => new Promise((resolve) => signal.aborted || resolve());

export function every(ms, action) {
  const timer = setInterval(action, ms);
  onEnd(() => clearInterval(timer));
}
