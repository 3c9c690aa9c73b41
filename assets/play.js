// Animates a game that the server sent whole. No step makes a request.
(function (app) {
  const HOP = 130; // milliseconds
  const RIDE = 750;
  const PAUSE = 260;
  const idOf = (seat) => (seat ? `token-${seat + 1}` : "token");
  const token = (seat) => document.getElementById(idOf(seat));
  const plot = () => document.querySelector(".board .js-plotly-plot");
  let game = null;

  function position([x, y]) {
    const { xaxis, yaxis } = plot().layout;
    const share = (value, [low, high]) => (100 * (value - low)) / (high - low);
    return { left: `${share(x, xaxis.range)}%`, top: `${100 - share(y, yaxis.range)}%` };
  }

  function place(seat, square) {
    Object.assign(token(seat).style, position(game.places[square]));
    token(seat).dataset.square = game.squares[seat] = square;
  }

  const settle = ({ ends }) => Object.entries(ends).forEach(([seat, square]) => place(Number(seat), square));

  // Resolves to whether the game should go on.
  async function animate(mine, frames, duration) {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const hurry = Math.sqrt(mine.starts.length);
    mine.animation = token(mine.seat).animate(calm ? [] : frames, { duration: duration / hurry, easing: "ease-in-out" });
    await mine.animation.finished.catch(() => {});
    return game === mine && !mine.over;
  }

  function log(count) {
    const lines = game.rolls.slice(0, count).map((roll) => roll.text);
    app.setProps("roll-log", { children: lines.join("\n") });
  }

  async function run(mine) {
    for (const [index, roll] of mine.rolls.entries()) {
      const { seat } = Object.assign(mine, { seat: roll.seat });
      log(index + 1);
      for (const [target, start] of roll.legs) {
        if (start) {
          if (!(await animate(mine, mine.routes[start].map(position), RIDE))) return;
          place(seat, target);
        }
        const pace = Math.min(HOP, (12 * HOP) / Math.abs(target - mine.squares[seat]));
        while (mine.squares[seat] !== target) {
          const next = mine.squares[seat] + Math.sign(target - mine.squares[seat]);
          const [from, to] = [mine.places[mine.squares[seat]], mine.places[next]];
          const arc = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 + 0.25];
          if (!(await animate(mine, [from, arc, to].map(position), pace))) return;
          place(seat, next);
        }
      }
      settle(roll);
      if (!(await animate(mine, [], PAUSE))) return;
    }
    end(mine.ending);
  }

  function show(state, status) {
    app.setProps("player", { className: `player ${state}` });
    if (!state) app.setProps("tokens", { children: [] });
    app.setProps("play-status", { children: status });
  }

  function end(message) {
    game.over = true;
    game.animation?.cancel();
    // Stop and Skip are about to be hidden.
    if (document.activeElement?.closest(".player .toolbar")) document.getElementsByName("play")[0].focus({ preventScroll: true });
    show("over", message);
  }

  function close() {
    game?.animation?.cancel();
    game = null;
  }

  function tokens({ length }) {
    const seated = (seat) => (length > 1 ? [`token seated seat-${seat + 1}`, String(seat + 1)] : ["token", ""]);
    return Array.from({ length }, (_, seat) => app.element("Div", { id: idOf(seat), className: seated(seat)[0] }, seated(seat)[1]));
  }

  async function start(script) {
    const page = app.pageOf(app.fields());
    if (!app.answered(`${page}-play`, script) || !app.sameGame(script.fragment) || !plot()?.data?.length) return;
    close();
    const mine = (game = { ...script, squares: [], over: false });
    app.setProps("tokens", { children: tokens(game.starts) });
    do await new Promise(requestAnimationFrame);
    while (game === mine && !token(mine.starts.length - 1));
    if (game !== mine) return;
    show("playing", "Playing…");
    game.starts.forEach((square, seat) => place(seat, square));
    requestAnimationFrame(() => {
      for (const part of [".player", ".board-frame"]) document.querySelector(part)?.scrollIntoView({ block: "nearest" });
    });
    log(0);
    run(mine);
  }

  app.callbacks.play = (script) => void start(script);

  app.actions.skipPlay = () => {
    if (!game) return;
    log(game.rolls.length);
    game.rolls.forEach(settle);
    end(game.ending);
  };

  app.actions.stopPlay = () => game && end(`Stopped on square${game.squares.length > 1 ? "s" : ""} ${game.squares.join(", ")}.`);

  app.watchers.push(({ newPage, newGame, newTable }) => {
    if (!game || !(newPage || newGame || newTable)) return;
    close();
    show("", "");
  });
})(window.snakechain);
