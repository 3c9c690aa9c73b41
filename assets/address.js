// The page's state lives after the # of its address; docs/links.md is the format.
// Dash loads these files in name order. They share `snakechain`, and each adds its clientside
// callbacks to `snakechain.callbacks`.
window.snakechain = { site: null, callbacks: {}, actions: {}, watchers: [] };
window.dash_clientside = { ...window.dash_clientside, snakechain: window.snakechain.callbacks };

(function (app) {
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);
  const only = (keys, from) => Object.fromEntries(keys.map((key) => [key, from[key] ?? null]));
  // A step of history also holds its draft, which a link does not carry; see drafts.js.
  const inHistory = () => ({ fragment: location.hash.slice(1), draft: history.state?.draft });
  let current = inHistory();
  let travels = 0; // by Back, Forward or a pasted link
  const unwritten = [];

  function fields(fragment = current.fragment) {
    const { v = "1", ...rest } = Object.fromEntries(new URLSearchParams(fragment));
    if (!app.site.versions.includes(v) || fragment.length > app.site.longest) return {};
    if (v === "1" && rest.page !== "players") delete rest.players; // it was that page's alone
    if (v < 3 && rest.page === "players" && app.site.positionKeys.some((key) => rest[key])) Object.assign(rest, { page: "play", placing: "true" });
    return Object.fromEntries(Object.entries(rest).filter(([, value]) => value));
  }

  function written(values) {
    const kept = Object.entries(values).filter(([, value]) => value);
    const needs = ([key, value]) => Object.entries(app.site.formats[key.split(".").pop()] ?? {}).filter(([, sign]) => new RegExp(sign, "i").test(value));
    const format = Math.max(1, ...kept.flatMap(needs).map(([version]) => version));
    // The version goes last, so that a link that was cut short can be told from a whole one.
    const text = new URLSearchParams([...kept, ["v", format]]).toString();
    return text.replaceAll("%2C", ",").replaceAll("%3A", ":");
  }

  const gameOf = (values) => only(app.site.gameKeys, values);
  const sameGame = (fragment) => JSON.stringify(gameOf(fields(fragment))) === JSON.stringify(gameOf(fields()));
  const pageOf = ({ page }) => (Object.hasOwn(app.site.pages, page) ? page : app.site.firstPage);

  // dcc.Location can only add a step, and cannot keep the draft with it.
  function record(isStep) {
    const replacesOne = !isStep && unwritten.length;
    unwritten.push({ ...current, isStep: replacesOne ? unwritten.pop().isStep : isStep });
    write();
    // A Hugging Face Space shows the page in a frame, and copies the address only when told it.
    if (location.hostname.endsWith(".hf.space")) parent.postMessage({ hash: current.fragment }, "https://huggingface.co");
  }

  function write() {
    clearTimeout(write.timer);
    try {
      for (; unwritten.length; unwritten.shift()) {
        const { isStep, draft, fragment } = unwritten[0];
        history[isStep ? "pushState" : "replaceState"]({ draft }, "", fragment ? "#" + fragment : undefined);
      }
    } catch {
      write.timer = setTimeout(write, 1000); // Safari allows only so many writes in ten seconds
    }
  }

  function draft() {
    if (!current.draft) {
      current.draft = app.drafts.opened(fields());
      record(false); // so that Back comes to the same draft
    }
    return current.draft;
  }

  function arrive(next, how) {
    const before = current.fragment;
    current = next;
    const newPage = pageOf(fields(before)) !== pageOf(fields());
    const newTable = app.site.tableKeys.some((key) => fields(before)[key] !== fields()[key]);
    app.watchers.forEach((watch) => watch({ ...how, before: fields(before), newPage, newGame: !sameGame(before), newTable }));
    // The control that was used is right already, so the others can wait for the drawing.
    const wait = app.askForDrawing() && !how.travelled && !how.fresh ? 200 : 0;
    setTimeout(() => setProps("moved", { data: performance.now() }), wait);
  }

  const seated = (values) => values.players ?? app.usual(values, "players");

  // A change of game or page is a step for Back. A change of view replaces the current step.
  // `opens` is the draft of another board, which takes this one's place; `moved` is this one's,
  // after Undo or Redo.
  function go(changes, { opens = null, moved = null, isStep = false } = {}) {
    const ofVariant = (key) => key === "variants" || key.includes(".");
    const before = fields();
    const base = Object.keys(changes).some(ofVariant) ? app.withVariants(before) : before;
    const otherBoard = opens || app.site.layoutKeys.some((key) => key in changes && (changes[key] ?? undefined) !== before[key]);
    const after = app.withEditedVariant({ ...base, ...(otherBoard && only(app.site.ofBoard, {})), ...(opens && { variant: null }), ...changes });
    const changed = Object.keys(after).filter((key) => (after[key] || null) !== (before[key] ?? null));
    const newGame = changed.some((key) => app.site.gameKeys.includes(key));
    const newSeats = changed.some((key) => key !== "pace" && app.site.tableKeys.includes(key) && !(key === "players" && after.players === seated(before)));
    if ((newGame || newSeats) && after.rolls && !("rolls" in changes)) {
      if (!app.mayEndGame()) return setProps("moved", { data: performance.now() });
      after.rolls = null;
    }
    if (after.rolls) after.players ||= seated(after); // so that another page's own number is not taken for the game's
    const old = draft();
    let next = opens ?? moved ?? (newGame ? app.drafts.edited(old, before) : old);
    if (newGame || opens) next = app.drafts.saved(next, after);
    arrive({ fragment: written(after), draft: next }, { fresh: Boolean(opens) });
    record(isStep || newGame || Boolean(opens) || changed.some((key) => key === "page" || ofVariant(key) || app.site.tableKeys.includes(key)));
    if (changed.includes("page")) scrollTo(0, 0);
  }

  addEventListener("popstate", () => {
    unwritten.length = 0;
    if (!app.site) return void (current = inHistory());
    const next = inHistory();
    if (next.draft) {
      const { pick, grab, ...rest } = fields(next.fragment); // a square that was picked has been used
      if (pick) next.fragment = written(rest);
      next.draft = app.drafts.returnedTo(next.draft, rest, current.draft, fields());
    }
    travels += 1;
    arrive(next, { travelled: true });
    if (next.draft) record(false);
  });

  Object.assign(app, {
    setProps,
    element: (type, props, children, namespace = "dash_html_components") => ({ namespace, type, props: { ...props, children } }),
    only,
    fields,
    gameOf,
    sameGame,
    pageOf,
    go,
    fragment: () => current.fragment || written({}),
    draft,
    travels: () => travels,
    link: () => location.href.split("#")[0] + "#" + written(fields()),
  });
  // On a phone, what a choice lights can be off the screen.
  app.actions.light = (changes) => {
    go(changes);
    document.querySelector(".board-frame").scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  app.actions.change = (changes) => go(changes);
})(window.snakechain);
