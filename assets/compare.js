// The Compare page's buttons. Each copies or clears fields of the address.
(function (app) {
  const prefixed = (letter, values) =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [`${letter}.${key}`, value]));
  const gameOf = (fields, letter) =>
    Object.fromEntries(app.site.gameKeys.map((key) => [key, fields[`${letter}.${key}`] ?? null]));

  // The opening pair is written into the address only once it is changed.
  app.withVariants = (fields) => {
    if (fields.variants) return fields;
    const pair = Object.entries(app.site.opening).map(([letter, finish]) => prefixed(letter, { ...app.gameOf(fields), finish }));
    return Object.assign({ variants: Object.keys(app.site.opening).join("") }, fields, ...pair);
  };

  function comparison() {
    const fields = app.withVariants(app.fields());
    const known = [...new Set(fields.variants)].filter((letter) => app.site.letters.includes(letter));
    const whole = known.length > 1 && known.length === fields.variants.length;
    return [fields, whole ? known : Object.keys(app.site.opening)];
  }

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
    duplicateVariant: (letter) => add(gameOf(comparison()[0], letter)),
    removeVariant(gone) {
      const left = comparison()[1].filter((letter) => letter !== gone);
      const cleared = prefixed(gone, { ...app.gameOf({}), label: null });
      if (left.length > 1) app.go({ ...cleared, variants: left.join("") });
    },
    editVariant(letter) {
      const [fields] = comparison();
      app.go({ ...gameOf(fields, letter), variants: fields.variants, page: "edit" }, { fresh: true });
    },
    sendToCompare() {
      const [fields, letters] = comparison();
      const game = app.gameOf(fields);
      const present = letters.some((letter) => spelledOut(gameOf(fields, letter)) === spelledOut(game));
      if (!present) add(game, { page: "compare" });
      else if (fields.page === "compare") app.flash("That game is here already.");
      else app.go({ variants: fields.variants, page: "compare" });
    },
  });
})(window.snakechain);
