// The page's state lives after the # of its address; docs/links.md is the format.
// Dash loads these files in name order. They share `snakechain`, and each adds its clientside
// callbacks to `snakechain.callbacks`.
window.snakechain = { site: null, callbacks: {}, actions: {}, watchers: [] };
window.dash_clientside = { ...window.dash_clientside, snakechain: window.snakechain.callbacks };

(function (app) {
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);
  const only = (keys, from) => Object.fromEntries(keys.map((key) => [key, from[key] ?? null]));
  const given = (values) => Object.entries(values).filter(([, value]) => value);
  const query = (values) => new URLSearchParams(given(values)).toString();
  const queried = (text) => Object.fromEntries(new URLSearchParams(text));
  const uniqueId = () => `${Date.now()}-${Math.random().toString(36).slice(2, 8)}`;

  // A step of history also names its draft, which a link does not carry; see drafts.js.
  let current = { fragment: location.hash.slice(1), draft: null };
  let travels = 0; // by Back, Forward or a pasted link
  const unwritten = [];

  function fields(fragment = current.fragment) {
    const { v = "1", ...rest } = queried(fragment);
    if (!app.site.versions.includes(v) || fragment.length > app.site.longest) return {};
    if (v === "1" && rest.page !== "players") delete rest.players; // it was that page's alone
    if (v < 3 && rest.page === "players" && app.site.positionKeys.some((key) => rest[key])) Object.assign(rest, { page: "play", placing: "true" });
    if (Object.hasOwn(app.site.merged, rest.page)) Object.assign(rest, app.site.merged[rest.page]);
    return Object.fromEntries(given(rest));
  }

  function written(values) {
    const kept = given(values);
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

  // Browsers allow only so many writes in ten seconds. Past that Safari throws, and Chromium
  // does nothing.
  function wrote({ isStep, draft, fragment }) {
    const state = { draft: app.drafts.named(draft) };
    try {
      history[isStep ? "pushState" : "replaceState"](state, "", fragment ? "#" + fragment : undefined);
    } catch {
      return false;
    }
    return history.state?.draft?.id === state.draft.id;
  }

  function write() {
    clearTimeout(write.timer);
    while (unwritten.length && wrote(unwritten[0])) unwritten.shift();
    if (unwritten.length) write.timer = setTimeout(write, 1000);
  }

  const draftInHistory = () => history.state?.draft && app.drafts.recalled(history.state.draft);

  function draft() {
    if (!current.draft) {
      current.draft = draftInHistory() ?? app.drafts.opened(fields());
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
  const ofVariant = (key) => key === "variants" || key.includes(".");

  function changedBy(changes, before, opens) {
    const base = Object.keys(changes).some(ofVariant) ? app.withVariants(before) : before;
    const otherBoard = opens || app.site.layoutKeys.some((key) => key in changes && (changes[key] ?? undefined) !== before[key]);
    const after = { ...base, ...(otherBoard && only(app.site.ofBoard, {})), ...changes };
    if (after.rolls) after.players ||= seated(after); // so that another page's own number is not taken for the game's
    return app.withTally(before, app.withEditedVariant(before, after), changes);
  }

  // A change of game or page is a step for Back. A change of view replaces the current step.
  // `opens` is the draft of another board, which takes this one's place; `moved` is this one's,
  // after Undo or Redo.
  function go(asked, { opens = null, moved = null, isStep = false } = {}) {
    const [before, old] = [fields(), draft()];
    const outer = app.leavingVariant(before, asked, opens);
    const changes = { ...outer, ...asked };
    if (outer) opens ??= app.draftFor({ ...before, ...changes });
    const after = changedBy(changes, before, opens);
    const changed = Object.keys(after).filter((key) => (after[key] || null) !== (before[key] ?? null));
    const newGame = changed.some((key) => app.site.gameKeys.includes(key));
    const newSeats = changed.some((key) => key !== "pace" && app.site.tableKeys.includes(key) && !(key === "players" && after.players === seated(before)));
    if ((newGame || newSeats) && after.rolls && !("rolls" in changes)) {
      if (!app.mayEndGame()) return setProps("moved", { data: performance.now() });
      after.rolls = null;
    }
    if (!after.rolls) after.invented = null;
    let next = opens ?? moved ?? (newGame ? app.drafts.edited(old, before) : old);
    if (newGame || opens) next = app.drafts.saved(next, after, before);
    arrive({ fragment: written(after), draft: next }, { fresh: Boolean(opens) });
    record(isStep || newGame || Boolean(opens) || changed.some((key) => key === "page" || ofVariant(key) || app.site.tableKeys.includes(key)));
    if (changed.includes("page")) scrollTo(0, 0);
  }

  // Back and Forward show an older state, and save nothing.
  addEventListener("popstate", () => {
    unwritten.length = 0;
    const next = { fragment: location.hash.slice(1), draft: app.site && draftInHistory() };
    if (!app.site) return void (current = next);
    if (next.draft) {
      const shown = fields(next.fragment);
      const wanted = app.withLaterGames(fields(), shown.pick ? { ...shown, pick: null, grab: null } : shown); // a square that was picked has been used
      if (wanted !== shown) next.fragment = written(wanted);
      if (current.draft) next.draft = app.drafts.returnedTo(next.draft, shown, current.draft, fields());
    }
    travels += 1;
    arrive(next, { travelled: true });
    if (next.draft) record(false);
  });

  Object.assign(app, {
    setProps,
    element: (type, props, children, namespace = "dash_html_components") => ({ namespace, type, props: { ...props, children } }),
    only,
    query,
    queried,
    uniqueId,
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
