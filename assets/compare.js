// The Compare page's buttons. Each copies or clears fields of the address.
(function (app) {
  const prefixed = (letter, values) =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [`${letter}.${key}`, value]));
  const own = (keys, fields, letter) => Object.fromEntries(keys.map((key) => [key, fields[`${letter}.${key}`] ?? null]));
  // The game without the rules that belong to the table, which a variant takes from the page.
  const untabled = (fields) => app.only(app.site.gameKeys.filter((key) => !app.site.tableRules.includes(key)), fields);
  const gameOf = (fields, letter) => own(app.site.gameKeys, fields, letter);
  const tableOf = (fields, letter) => own(app.site.tableKeys, fields, letter);

  // The opening pair is written into the address only once it is changed.
  app.withVariants = (fields) => {
    if (fields.variants) return fields;
    const pair = Object.entries(app.site.opening).map(([letter, finish]) => prefixed(letter, { ...untabled(fields), finish }));
    return Object.assign({ variants: Object.keys(app.site.opening).join("") }, fields, ...pair);
  };

  // While Edit and What if work on a variant, it is the game that they show.
  app.withEditedVariant = (fields) => {
    if (!fields.variant) return fields;
    const isOn = fields.variants?.includes(fields.variant) && ["edit", "tune"].includes(fields.page);
    return { ...fields, ...(isOn ? prefixed(fields.variant, untabled(fields)) : { variant: null }) };
  };

  function comparison() {
    const fields = app.withVariants(app.fields());
    const known = [...new Set(fields.variants)].filter((letter) => app.site.letters.includes(letter));
    const whole = known.length > 1 && known.length === fields.variants.length;
    return [fields, whole ? known : Object.keys(app.site.opening)];
  }

  // Another board for a variant. The rules that were chosen for it stay.
  app.withBoard = (prefix, game) => {
    const fields = app.withVariants(app.fields());
    const kept = (key) => (app.site.layoutKeys.includes(key) ? null : fields[prefix + key]);
    return Object.fromEntries(app.site.gameKeys.map((key) => [prefix + key, kept(key) ?? untabled(game)[key] ?? null]));
  };

  // On this page the header's picker moves the variants that were on its board, or else the first.
  app.comparedOn = (game) => {
    if (app.fields().page !== "compare" || !app.fields().variants) return {};
    const [fields, letters] = comparison();
    const layoutOf = (prefix) => JSON.stringify([app.pickerFor(fields, prefix).value, fields[prefix + "layout"]]);
    const following = letters.filter((letter) => layoutOf(`${letter}.`) === layoutOf(""));
    return Object.assign({}, ...(following.length ? following : [letters[0]]).map((letter) => app.withBoard(`${letter}.`, game)));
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

  Object.assign(app.actions, {
    duplicateVariant: (letter) => add({ ...gameOf(comparison()[0], letter), ...tableOf(comparison()[0], letter) }),
    removeVariant(gone) {
      const left = comparison()[1].filter((letter) => letter !== gone);
      const cleared = prefixed(gone, { ...app.gameOf({}), ...tableOf({}, gone), label: null });
      if (left.length > 1) app.go({ ...cleared, variants: left.join("") });
    },
    editVariant(letter) {
      const [fields] = comparison();
      const game = untabled(gameOf(fields, letter));
      app.go({ ...game, variants: fields.variants, variant: letter, page: "edit" }, { opens: app.drafts.opened(game) });
    },
    sendToCompare() {
      const [fields, letters] = comparison();
      const game = untabled(fields);
      const present = letters.some((letter) => spelledOut(untabled(gameOf(fields, letter))) === spelledOut(game));
      if (!present) add(game, { page: "compare" });
      else if (fields.page === "compare") app.flash("That game is here already.");
      else app.go({ variants: fields.variants, page: "compare" });
    },
  });
})(window.snakechain);
