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
  const inventedText = (range) => range?.join("-") ?? null;
  const add = (text) => app.go({ rolls: [...now.rolls, now.begun + text].join(" "), invented: inventedText(now.invented), placing: null, mover: null });
  // From the script, up to this many.
  function invent(count, isStep = false) {
    const invented = inventedText([now.invented?.[0] ?? now.rolls.length, count]);
    app.go({ rolls: script.slice(0, count).join(" "), invented, placing: null }, { isStep });
  }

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
    if (script) invent(now.rolls.length + 1);
    else if (now.isComputer && !app.fields().placing) add(byChance());
  }

  // A tap waits here until the page has drawn the one before, and it is a person's turn.
  const taps = [];
  let tapTimer;

  function takeTap() {
    clearTimeout(tapTimer);
    if (!taps.length) return;
    const [{ act, isThrow }] = taps;
    const mustWait = !isCurrent() || (isThrow && (now.isComputer || (now.kind && now.kind !== "throw")));
    if (!mustWait) {
      taps.shift();
      act();
    }
    tapTimer = setTimeout(takeTap, 25);
  }

  function byHand(tap, isNext = false) {
    watch(null);
    wanted = null;
    taps[isNext ? "unshift" : "push"](tap);
    takeTap();
  }

  // A face of a real die, or null to roll.
  function thrown(face) {
    const text = face === null ? now.kind && byChance() : now.answers.find(([each]) => each.replace(/\+$/, "") === face)?.[0];
    if (now.kind && text) {
      spare = false;
      return add(text);
    }
    // The taps after it would go to the wrong players.
    const count = taps.splice(0).length + 1;
    const why = now.isOver ? "The game is over" : now.kind ? `This player's die has no ${face}` : "A roll has to be corrected first";
    app.flash(`${why}, so ${count === 1 ? "that tap was" : `the last ${count} taps were`} not entered.`);
  }

  function throwFace(face) {
    if (now && !now.hasPeople) return app.flash("Every seat is a computer's.");
    byHand({ act: () => thrown(face), isThrow: true });
  }

  // An answer is to the question on the screen, so it goes before any throws that wait for it.
  function answerQuestion(pick) {
    const asked = now;
    const isStillAsked = () => (app.fields(asked.fragment).rolls ?? "") === rollsNow();
    byHand({ act: () => isStillAsked() && add(pick()) }, true);
  }

  function undo() {
    if (!rollsNow()) return app.flash("There is no roll to take back.");
    const [first, last] = now.invented ?? [];
    const invented = first < now.undo.length ? [first, Math.min(last, now.undo.length)] : null;
    app.go({ rolls: now.undo.join(" "), invented: inventedText(invented) });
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
    if (taps.some(({ isThrow }) => isThrow) && !now.isComputer && now.kind && now.kind !== "throw") app.flash("Your next roll is kept until this is answered.");
    if (script || now.isComputer) timer = setTimeout(goOn, duration + PAUSE / hurry);
  };

  function askForScript(kind) {
    wanted = app.fragment();
    app.ask("script", { kind, fragment: wanted });
  }

  app.callbacks.scriptCame = (reply) => {
    if (!app.answered("script", reply) || reply.fragment !== wanted) return;
    watch(reply.rolls);
    // One step of Back brings back a real game.
    if (isCurrent() && now.rolls.length && now.rolls.length < script.length) invent(now.rolls.length + 1, true);
    else goOn();
  };

  Object.assign(app.actions, {
    roll() {
      if (["chance", "draw"].includes(now?.kind) && !now.isComputer) answerQuestion(byChance);
      else if (!now?.kind || now.kind === "throw" || now.isComputer) throwFace(null);
    },
    throwFace: (text) => throwFace(text.replace(/\+$/, "")),
    answer: (text) => answerQuestion(() => text),
    undoRoll: () => (taps.at(-1)?.isThrow ? taps.pop() : byHand({ act: undo })),
    placeCounters: () => byHand({ act: () => app.actions.restart(now.fromHere) }),
    playOut: () => byHand({ act: () => askForScript("any") }),
    restart(changes) {
      taps.length = 0;
      watch(null);
      app.go(changes, { isStep: true });
    },
    stopPlay: () => (watch(null), (wanted = null)),
    skipPlay() {
      if (script) invent(script.length);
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

  // Whether the game in progress may be given up for other rules.
  app.mayEndGame = () =>
    spare ||
    (now?.isOver && now.rolls.join(" ") === rollsNow()) ||
    confirm("A game is being played by these rules. Change them, and start again? Back brings the game back.");

  // Space rolls, unless the keyboard has been moved to a control that takes it.
  let byPointer = false;
  document.addEventListener("pointerdown", () => (byPointer = true));
  const isForRolling = ({ key, target }) =>
    key === " " && !target.closest?.(byPointer ? "input:not([type=checkbox], [type=radio]), select, textarea" : "input, select, textarea, button, summary");

  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") byPointer = false;
    if (!app.site || !isOpen()) return;
    if (event.key === "Escape" && app.fields().projector) app.go({ projector: null });
    if (!isForRolling(event)) return;
    event.preventDefault();
    if (!event.repeat) app.actions.roll();
  });
  // Firefox presses a button as the key comes up.
  document.addEventListener("keyup", (event) => app.site && isOpen() && isForRolling(event) && event.preventDefault());

  app.watchers.push(({ newPage, newGame, newTable, travelled, before }) => {
    // The first roll writes out the number of players, which is no change of table.
    const isOtherTable = newTable && Boolean(before.players || !app.fields().rolls);
    if (newPage || newGame || isOtherTable || travelled) {
      watch(null);
      wanted = null;
      taps.length = 0;
    }
    if (travelled) spare = false;
    if (app.fields().placing && !before.placing) scrollTo(0, 0); // its form takes the place of the dice
    // So that Space rolls, and does not flip the switch back.
    if (app.fields().projector && !before.projector) document.getElementsByName("roll")[0]?.focus({ preventScroll: true });
  });
})(window.snakechain);
