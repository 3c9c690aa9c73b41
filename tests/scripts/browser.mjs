// As much of a browser as the address, its history and My boards need.
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";

const SCRIPTS = ["address", "compare", "drafts", "session", "shelf", "tally"];
const layoutKeys = ["board", "layout", "name"];
const SITE = {
  versions: ["1", "2", "3", "4"],
  longest: 150_000,
  formats: { finish: { 2: "reroll" }, tally: { 3: "." }, tallied: { 4: "." } },
  merged: {},
  pages: { board: {}, edit: {}, play: {} },
  firstPage: "board",
  firstBoard: "sixty",
  layoutKeys,
  gameKeys: [...layoutKeys, "die", "finish"],
  tableKeys: ["players"],
  tableRules: [],
  positionKeys: ["next"],
  ofBoard: ["square"],
};

export function storage() {
  const methods = {
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => (items[key] = value),
    removeItem: (key) => delete items[key],
  };
  const items = Object.create(methods);
  return items;
}

export function tab(fragment = "", localStorage = storage()) {
  const [listeners, timers, flashes] = [{}, [], []];
  const steps = [{ state: null, hash: `#${fragment}` }];
  let at = 0;
  const history = {
    ignores: false, // as Chromium does after too many writes
    get state() {
      return steps[at].state;
    },
    pushState: (state, _, hash) => history.ignores || steps.splice(++at, Infinity, { state, hash }),
    replaceState: (state, _, hash = steps[at].hash) => history.ignores || (steps[at] = { state, hash }),
  };
  const window = {
    history,
    localStorage,
    URLSearchParams,
    TextDecoder,
    atob,
    performance,
    sessionStorage: storage(),
    navigator: {},
    location: { hostname: "localhost", get hash() { return steps[at].hash; } },
    dash_clientside: { set_props: (id, props) => (window.props[id] = props) },
    props: {},
    addEventListener: (name, listener) => (listeners[name] = listener),
    setTimeout: (callback) => timers.push(callback),
    clearTimeout() {},
    scrollTo() {},
  };
  window.window = window;
  for (const name of SCRIPTS) runInNewContext(readFileSync(new URL(`../../assets/${name}.js`, import.meta.url), "utf8"), window);
  const app = Object.assign(window.snakechain, {
    site: SITE,
    usual: () => "1",
    askForDrawing() {},
    editsSaved: async () => {},
    mayEndGame: () => true,
    flash: (text) => flashes.push(text),
  });
  return {
    app,
    window,
    flashes,
    steps,
    wait: () => timers.splice(0).forEach((callback) => callback()),
    back(count = 1) {
      at -= count;
      listeners.popstate();
    },
    open: (game) => app.go(game, { opens: app.drafts.made() }),
    saved: () => [...app.myBoards().map(({ game }) => `${game.name} ${game.layout}`)].sort(),
  };
}
