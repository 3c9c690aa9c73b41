// The Compare page's buttons. Each copies or clears fields of the address.
(function (app) {
  const prefixed = (letter, values) =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [`${letter}.${key}`, value]));
  const own = (keys, fields, letter) => Object.fromEntries(keys.map((key) => [key, fields[`${letter}.${key}`] ?? null]));
  const gameOf = (fields, letter) => own(app.site.gameKeys, fields, letter);
  const tableOf = (fields, letter) => own(app.site.tableKeys, fields, letter);
  // A variant takes these from the page, unless it gives its own.
  const shared = () => [...app.site.tableKeys, ...app.site.tableRules];
  const unshared = (fields) => app.only(app.site.gameKeys.filter((key) => !shared().includes(key)), fields);
  const chosen = new Set(); // the variants' rules that the visitor has set in this tab

  // The opening pair is written into the address only once it is changed.
  app.withVariants = (fields) => {
    if (fields.variants) return fields;
    const game = unshared(fields);
    const overshoots = (game.finish ?? app.usual(fields, "finish")) === "overshoot";
    const pair = [prefixed("a", overshoots ? { ...game, finish: "exact" } : game), prefixed("b", { ...game, finish: "overshoot" })];
    return Object.assign({ variants: "ab" }, fields, ...pair);
  };

  // While Edit works on a variant, the page is set to its game and its players. The page's own wait
  // in `outer`.
  const setAside = () => [...app.site.gameKeys, ...app.site.tableKeys, "rolls", "invented"];

  app.withEditedVariant = (before, after) => {
    if (!after.variant || !before.variant) return after;
    const changed = shared().filter((key) => (after[key] ?? null) !== (before[key] ?? null));
    const table = changed.map((key) => [key, after[key] ?? (key.startsWith("seat") ? "none" : app.usual(after, key))]);
    return { ...after, ...prefixed(after.variant, { ...unshared(after), ...Object.fromEntries(table) }) };
  };

  app.leavingVariant = (before, changes, opens) => {
    const stays = !opens && (!("page" in changes) || changes.page === "edit");
    if (!before.variant || changes.variant || stays) return null;
    const outer = before.outer ? app.only(setAside(), app.queried(before.outer)) : {};
    return { ...outer, ...(opens && { rolls: null }), variant: null, outer: null };
  };

  function comparison() {
    const fields = app.withVariants(app.fields());
    const known = [...new Set(fields.variants)].filter((letter) => app.site.letters.includes(letter));
    const whole = known.length > 1 && known.length === fields.variants.length;
    return [fields, whole ? known : ["a", "b"]];
  }

  // Another board for a variant, which comes with its own rules. A rule that the visitor chose
  // stays, and so does one that the new board says nothing about.
  app.withBoard = (prefix, game, isOneOfSeveral = false) => {
    const fields = app.withVariants(app.fields());
    function stays(rule) {
      if (chosen.has(prefix + rule)) return true;
      if (fields[prefix + "layout"] || fields[prefix + rule] === app.usual(fields, prefix + rule)) return false;
      return isOneOfSeveral || (game[rule] ?? app.usual(game, rule)) === app.site.usualRules[rule];
    }
    const valueOf = (key) => (key in app.site.usualRules && stays(key) ? fields[prefix + key] : null) ?? (shared().includes(key) && key in fields ? null : game[key]);
    return Object.fromEntries(app.site.gameKeys.map((key) => [prefix + key, valueOf(key) ?? null]));
  };
  app.chooseForVariant = (key) => chosen.add(key);

  // On this page the header's picker moves the variants that were on its board, or else the first.
  app.comparedOn = (game) => {
    if (app.fields().page !== "compare" || !app.fields().variants) return {};
    const [fields, letters] = comparison();
    const layoutOf = (prefix) => fields[prefix + "layout"] ?? fields[prefix + "board"] ?? app.site.firstBoard;
    const following = letters.filter((letter) => layoutOf(`${letter}.`) === layoutOf(""));
    return Object.assign({}, ...(following.length ? following : [letters[0]]).map((letter) => app.withBoard(`${letter}.`, game, following.length > 1)));
  };

  function add(game, more) {
    const [, letters] = comparison();
    const free = [...app.site.letters].find((letter) => !letters.includes(letter));
    if (!free) return app.flash(`A comparison has a limit of ${letters.length} variants. Remove one first.`);
    app.go({ ...prefixed(free, game), variants: letters.join("") + free, ...more });
  }

  function spelledOut(game) {
    const board = game.layout ? null : (game.board ?? app.site.firstBoard);
    return JSON.stringify(Object.entries({ ...game, board }).map(([key, value]) => value ?? app.usual(game, key)));
  }

  app.callbacks.chooseCell = (click) => {
    const cell = click?.points[0]?.customdata;
    if (!cell) return;
    app.go({ cell });
    document.getElementById("grid-cells").scrollIntoView({ block: "start", behavior: "smooth" });
  };

  Object.assign(app.actions, {
    duplicateVariant: (letter) => add({ ...gameOf(comparison()[0], letter), ...tableOf(comparison()[0], letter) }),
    removeVariant(gone) {
      const left = comparison()[1].filter((letter) => letter !== gone);
      const cleared = prefixed(gone, { ...app.gameOf({}), ...tableOf({}, gone), label: null });
      Object.keys(cleared).forEach((key) => chosen.delete(key));
      if (left.length > 1) app.go({ ...cleared, variants: left.join("") });
    },
    editVariant(letter) {
      const [fields] = comparison();
      const table = Object.fromEntries(shared().map((key) => [key, fields[`${letter}.${key}`] ?? fields[key] ?? null]));
      const game = { ...gameOf(fields, letter), ...table, players: table.players ?? app.usual(fields, "players"), rolls: null };
      const outer = app.query({ board: app.site.firstBoard, ...app.only(setAside().filter((key) => fields[key]), fields), ...(fields.layout && { board: null }) });
      app.go({ ...game, variants: fields.variants, variant: letter, outer, page: "edit" }, { opens: app.drafts.opened(game) });
    },
    // From the grid: the page's game with these rules changed, beside the game as it is.
    compareWith(rules) {
      const fields = app.fields();
      const game = unshared(fields);
      const more = { page: "compare", players: fields.players ?? app.usual(fields, "players") };
      if (fields.variants) add({ ...game, ...rules }, more);
      else app.go({ variants: "ab", ...prefixed("a", game), ...prefixed("b", { ...game, ...rules }), ...more });
    },
    sendToCompare() {
      const [fields, letters] = comparison();
      const game = unshared(fields);
      const present = letters.some((letter) => spelledOut(unshared(gameOf(fields, letter))) === spelledOut(game));
      if (!present) add(game, { page: "compare" });
      else if (fields.page === "compare") app.flash("That game is here already.");
      else app.go({ variants: fields.variants, page: "compare" });
    },
  });
})(window.snakechain);
