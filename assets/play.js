// Animates a game that the server sent whole. No step makes a request.
(function (app) {
  const HOP = 130; // milliseconds
  const RIDE = 750;
  const PAUSE = 260;
  const token = () => document.getElementById("token");
  const plot = () => document.querySelector(".board .js-plotly-plot");
  let game = null;

  function position([x, y]) {
    const { xaxis, yaxis } = plot().layout;
    const share = (value, [low, high]) => (100 * (value - low)) / (high - low);
    return { left: `${share(x, xaxis.range)}%`, top: `${100 - share(y, yaxis.range)}%` };
  }

  function place(square) {
    Object.assign(token().style, position(game.places[square]));
    token().dataset.square = game.square = square;
  }

  // Resolves to whether the game should go on.
  async function animate(mine, frames, duration) {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    mine.animation = token().animate(calm ? [] : frames, { duration, easing: "ease-in-out" });
    await mine.animation.finished.catch(() => {});
    return game === mine && !mine.over;
  }

  function log(count) {
    const lines = game.rolls.slice(0, count).map((roll) => roll.text);
    app.setProps("roll-log", { children: lines.join("\n") });
  }

  async function run(mine) {
    for (const [index, roll] of mine.rolls.entries()) {
      log(index + 1);
      for (const target of roll.via) {
        const pace = Math.min(HOP, (12 * HOP) / Math.abs(target - mine.square));
        while (mine.square !== target) {
          const next = mine.square + Math.sign(target - mine.square);
          const [from, to] = [mine.places[mine.square], mine.places[next]];
          const arc = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 + 0.25];
          if (!(await animate(mine, [from, arc, to].map(position), pace))) return;
          place(next);
        }
      }
      for (const start of roll.rides) {
        if (!(await animate(mine, mine.routes[start].map(position), RIDE))) return;
      }
      place(roll.end);
      if (!(await animate(mine, [], PAUSE))) return;
    }
    end(mine.ending);
  }

  function show(state, status) {
    app.setProps("player", { className: `player ${state}` });
    app.setProps("token", { hidden: !state });
    app.setProps("play-status", { children: status });
  }

  function end(message) {
    game.over = true;
    game.animation?.cancel();
    show("over", message);
  }

  function close() {
    game?.animation?.cancel();
    game = null;
  }

  app.callbacks.play = (script) => {
    const page = app.pageOf(app.fields());
    if (!app.answered(`${page}-play`, script) || !app.sameGame(script.fragment) || !plot()?.data?.length) return;
    close();
    const mine = (game = { ...script, over: false });
    show("playing", "Playing…");
    place(game.start);
    requestAnimationFrame(() => {
      for (const part of [".player", ".board-frame"]) document.querySelector(part)?.scrollIntoView({ block: "nearest" });
    });
    log(0);
    run(mine);
  };

  app.actions.skipPlay = () => {
    if (!game) return;
    log(game.rolls.length);
    place(game.rolls.at(-1)?.end ?? game.start);
    end(game.ending);
  };

  app.actions.stopPlay = () => game && end(`Stopped on square ${game.square}.`);

  app.watchers.push(({ newPage, newGame }) => {
    if (!game || !(newPage || newGame)) return;
    close();
    show("", "");
  });
})(window.snakechain);
