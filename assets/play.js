// The Play page. The server reads the rolls in the address and says what may come next
// (dashboard/pages/play/turn.py); this only adds to them, and moves the counters.
(function (app) {
  const PAUSE = 450; // milliseconds between the rolls of a computer
  const WATCHED = { page: "play", rolls: null, placing: null };
  const isOpen = () => app.pageOf(app.fields()) === "play";
  const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
  const rollsNow = () => app.fields().rolls ?? "";
  let now = null; // as the server last drew it
  let script = null; // the whole game, while one is being watched
  let spare = false; // whether the game in the address is one that nobody would miss
  let wanted = null; // the script that has been asked for
  let timer;

  const isCurrent = () => now && isOpen() && !app.isDrawing() && (app.fields(now.fragment).rolls ?? "") === rollsNow() && app.sameGame(now.fragment);

  function weighted(answers) {
    const total = answers.reduce((sum, [, weight]) => sum + weight, 0);
    let left = Math.random() * total;
    return (answers.find(([, weight]) => (left -= weight) < 0) ?? answers[0])[0];
  }

  const byChance = () => (now.dice.length ? now.dice.map((sides) => 1 + Math.floor(Math.random() * sides)).join("+") : weighted(now.answers));
  const add = (text) => app.go({ rolls: [...now.rolls, now.begun + text].join(" "), placing: null, mover: null });

  function watch(rolls) {
    script = rolls;
    clearTimeout(timer);
    if (document.getElementById("play-watching")) app.setProps("play-watching", { hidden: !rolls });
    if (!rolls && document.activeElement?.closest(".watching")) document.getElementsByName("roll")[0].focus({ preventScroll: true });
  }

  function goOn() {
    clearTimeout(timer);
    if (!isOpen()) return;
    if (!isCurrent()) return void (timer = setTimeout(goOn, 100));
    if (script && now.rolls.length >= script.length) watch(null);
    if (script) app.go({ rolls: script.slice(0, now.rolls.length + 1).join(" "), placing: null });
    else if (now.isComputer && !app.fields().placing) add(byChance());
  }

  function animate({ frames, duration }) {
    document.querySelectorAll("#play-tokens > *").forEach((token) => token.getAnimations().forEach((each) => each.cancel()));
    for (const [id, keyframes] of Object.entries(frames)) document.getElementById(id)?.animate(keyframes, { duration });
    for (const die of document.querySelectorAll("#play-dice > *")) die.animate({ rotate: ["-100deg", "0deg"], scale: [0.5, 1] }, 220);
  }

  app.callbacks.played = (latest) => {
    const isOneMore = now && latest && latest.rolls.length === now.rolls.length + 1;
    const hurry = script ? 2 : 1;
    now = latest;
    clearTimeout(timer);
    if (!now) return;
    const duration = isOneMore && !isCalm() ? now.duration / hurry : 0;
    if (duration) animate({ ...now, duration });
    if (script) app.setProps("play-watching", { hidden: false });
    if (script || now.isComputer) timer = setTimeout(goOn, duration + PAUSE / hurry);
  };

  function askForScript(kind) {
    wanted = app.fragment();
    app.ask("script", { kind, fragment: wanted });
  }

  app.callbacks.scriptCame = (reply) => {
    if (!app.answered("script", reply) || reply.fragment !== wanted) return;
    watch(reply.rolls);
    goOn();
  };

  const byHand = (act) => (argument) => {
    if (!isCurrent()) return;
    watch(null);
    wanted = null;
    act(argument);
  };

  Object.assign(app.actions, {
    roll: byHand(() => ["throw", "chance"].includes(now.kind) && ((spare = false), add(byChance()))),
    answer: byHand((text) => now.answers.some(([each]) => each === text) && ((spare = false), add(text))),
    undoRoll: byHand(() => (rollsNow() ? app.go({ rolls: now.undo }) : app.flash("There is no roll to take back."))),
    placeCounters: byHand(() => app.actions.restart(now.fromHere)),
    playOut: byHand(() => askForScript("any")),
    restart: (changes) => (watch(null), app.go(changes, { isStep: true })),
    stopPlay: () => (watch(null), (wanted = null)),
    skipPlay() {
      if (script) app.go({ rolls: script.join(" "), placing: null });
      watch(null);
    },
    // From another page: a whole game, from the start. The shortest is one player's.
    watch(kind) {
      const fields = app.fields();
      const begun = Object.keys(fields).filter((key) => /^(next|mover|(at|miss|shields)\d)$/.test(key));
      const players = kind === "shortest" ? "1" : (fields.players ?? app.usual(fields, "players"));
      app.go({ ...app.only(begun, {}), ...WATCHED, players });
      spare = true;
      askForScript(kind);
    },
  });

  app.callbacks.tallyCame = (changes) => void app.go(changes, { isStep: true });

  // Whether the game in progress may be given up for other rules.
  app.mayEndGame = () =>
    spare ||
    (now?.isOver && now.rolls.join(" ") === rollsNow()) ||
    confirm("A game is being played by these rules. Change them, and start again? Back brings the game back.");

  document.addEventListener("keydown", (event) => {
    if (!app.site || !isOpen()) return;
    if (event.key === "Escape" && app.fields().projector) app.go({ projector: null });
    if (event.key !== " " || event.target.closest?.("input, select, textarea, button, summary")) return;
    event.preventDefault();
    if (!event.repeat) app.actions.roll();
  });

  app.watchers.push(({ newPage, newGame, newTable, travelled, before }) => {
    if (newPage || newGame || newTable || travelled) (watch(null), (wanted = null));
    if (travelled) spare = false;
    // So that Space rolls, and does not flip the switch back.
    if (app.fields().projector && !before.projector) document.getElementsByName("roll")[0]?.focus({ preventScroll: true });
  });
})(window.snakechain);
