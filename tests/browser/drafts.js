// Watches My boards: only an edit changes one, it changes only its own, and it is saved as shown.
() => {
  const app = snakechain;
  const faults = [];
  const text = (game) => JSON.stringify(app.gameOf(game));
  const unnamed = (game) => text({ ...game, name: null }); // any row can be renamed
  const stored = () => new Map(app.myBoards().map(({ value, game }) => [value, game]));
  let before = stored();

  addEventListener("storage", () => (before = stored()));

  app.watchers.push(({ travelled, newGame }) => {
    const [now, { key, began }, shown] = [stored(), app.draft(), app.fields()];
    const isEdit = newGame && !travelled;
    for (const [other, game] of before) {
      const entry = app.shelf.entry(other);
      if ((isEdit && other === key) || entry?.deleted) continue;
      if (!entry || unnamed(entry.game) !== unnamed(game)) faults.push(`${other} changed without an edit`);
    }
    const isOwn = shown.layout && JSON.stringify(app.only(app.site.layoutKeys, shown)) !== began;
    if (isEdit && isOwn && text(now.get(key) ?? {}) !== text(shown)) faults.push(`${key} is not what is shown`);
    before = now;
  });

  window.draftFaults = () => faults;
};
