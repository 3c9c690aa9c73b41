// Notices a request that gets no answer, and offers to send it again. All are safe to repeat.
(function (app) {
  const PATIENCE = 4000; // milliseconds
  const LONGEST_PRESS = 1500;
  const awaited = new Map();
  let flashTimer;
  let stalled = false;
  let dimmed = false;
  let drawingTimer;

  // A press that leaves a box commits its text. The answer could move the page from under the
  // pointer, and lose the click, so the question waits for the release.
  let held = null;
  const afterPress = (send) => (held ? held.push(send) : send());

  function release() {
    const waiting = held ?? [];
    held = null;
    waiting.forEach((send) => send());
  }

  addEventListener("mousedown", ({ target }) => {
    const box = document.activeElement;
    if (box === target || !box?.matches("textarea, input[type=text], input:not([type])") || target.matches("select, [type=range]")) return;
    held ??= [];
    clearTimeout(release.timer);
    release.timer = setTimeout(release, LONGEST_PRESS);
  });
  addEventListener("mouseup", () => held && setTimeout(release));

  function showStalled() {
    const now = [...awaited.values()].some(({ late }) => late);
    if (now !== stalled) app.setProps("stalled", { hidden: !now });
    stalled = now;
  }

  function forget(name) {
    clearTimeout(awaited.get(name)?.timer);
    awaited.delete(name);
    showStalled();
  }

  function expect(name, send) {
    forget(name);
    const entry = { send, timer: setTimeout(() => ((entry.late = true), showStalled()), PATIENCE) };
    awaited.set(name, entry);
  }

  // Writes the store NAME-request, for a server callback that answers in NAME-reply.
  function ask(name, data) {
    const send = () => afterPress(() => app.setProps(`${name}-request`, { data }));
    expect(name, send);
    send();
  }

  // Whether a reply is an answer. One that is only a message is flashed.
  function answered(name, reply) {
    forget(name);
    if (typeof reply === "string") flash(reply);
    return Boolean(reply) && typeof reply === "object";
  }

  function flash(message) {
    app.setProps("flash", { children: message });
    clearTimeout(flashTimer);
    flashTimer = setTimeout(() => app.setProps("flash", { children: "" }), 3000 + 70 * message.length);
  }

  // The open page's stores. A page that is about to open has none yet, and brings its question.
  const store = (type) => ({ type, page: app.pageOf(app.fields()) });
  const dataIn = (type) => window.dash_component_api.getLayout(store(type))?.props?.data;
  const drawn = () => dataIn("drawn");
  const isDrawing = () => !drawn() || drawn().fragment !== dataIn("asked");

  // The old figures dim only if the new ones keep the visitor waiting. This looks on a timer,
  // since a callback on every drawing would delay the quick ones.
  function watchDrawing() {
    const waiting = isDrawing() || held !== null;
    if (waiting !== dimmed) app.setProps("shell", { className: waiting ? "slow" : "" });
    dimmed = waiting;
    if (waiting) return void (drawingTimer = setTimeout(watchDrawing, 40));
    app.afterDrawing(drawn());
    forget("drawing");
  }

  function expectDrawing() {
    expect("drawing", () => afterPress(() => dataIn("asked") !== undefined && app.setProps(store("asked"), { data: app.fragment() })));
    clearTimeout(drawingTimer);
    drawingTimer = setTimeout(watchDrawing, dimmed ? 40 : 300);
  }

  function forServer(fragment) {
    const fields = fragment.split("&");
    return fields.filter((field) => !app.site.inBrowser.includes(field.split("=")[0])).join("&");
  }

  // Says whether a request was needed.
  function askForDrawing() {
    const fragment = dataIn("asked");
    if (fragment === undefined || app.isPlayingTurns() || forServer(fragment) === forServer(app.fragment())) return false;
    expectDrawing();
    awaited.get("drawing").send();
    return true;
  }

  // A drawing that names unfinished answers is asked for again, until it names none.
  app.callbacks.carryOn = (drawing) => {
    if (!Object.keys(drawing?.unfinished ?? {}).length) return forget("more");
    const send = () => app.setProps(store("asked"), { data: dataIn("asked") });
    expect("more", send);
    if (!isDrawing()) send();
  };

  app.callbacks.tryAgain = () => {
    for (const [name, { send }] of [...awaited]) {
      expect(name, send);
      send();
    }
  };

  // A page's own stores leave with it, and so no answer will come to them.
  app.watchers.push(({ newPage }) => {
    const lasting = ["drawing", "edit", "file", "print", "script"];
    if (newPage) [...awaited.keys()].filter((name) => !lasting.includes(name)).forEach(forget);
  });

  app.actions.ask = (name) => ask(name, app.fragment());
  Object.assign(app, { ask, answered, forget, flash, expectDrawing, askForDrawing, isDrawing, drawn, isWaiting: () => awaited.size > 0 });
})(window.snakechain);
