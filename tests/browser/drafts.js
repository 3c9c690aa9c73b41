// Watches My boards: a draft changes only while it is the open one, and reopens as it was last shown.
() => {
  const app = snakechain;
  const faults = [];
  const text = (game) => JSON.stringify(app.gameOf(game));
  const unnamed = (game) => text({ ...game, name: null }); // any row can be renamed
  const stored = () => new Map(app.myBoards().map(({ value, game }) => [value, game]));
  const elsewhere = new Set();
  let before = stored();

  addEventListener("storage", ({ key }) => (elsewhere.add(key), (before = stored())));

  app.watchers.push(() => {
    const [now, { key, began }, shown] = [stored(), app.draft(), app.fields()];
    for (const [other, game] of before) {
      const entry = app.shelf.entry(other);
      if (other === key || entry?.deleted) continue;
      if (!entry || unnamed(entry.game) !== unnamed(game)) faults.push(`${other} changed while ${key} was open`);
      if (entry && entry.game.name !== game.name) elsewhere.add(other);
    }
    const isEdited = shown.layout && JSON.stringify(app.only(app.site.layoutKeys, shown)) !== began;
    const isOurs = !elsewhere.has(key) && !app.shelf.entry(key)?.deleted;
    if (isEdited && isOurs && text(now.get(key) ?? {}) !== text(shown)) faults.push(`${key} is not what is shown`);
    before = now;
  });

  window.draftFaults = () => faults;
}
