// A draft is one board's life in this tab, from when it is opened: its key among My boards, the
// layout that it began as, and the games to undo and redo. Each step of history holds one.
(function (app) {
  const MOST_STEPS = 50;
  const STAMPS = "snakechain-stamps";
  const layoutOf = (game) => JSON.stringify(app.only(app.site.layoutKeys, game));
  const isSame = (a, b) => JSON.stringify(app.gameOf(a)) === JSON.stringify(app.gameOf(b));
  // A board that is as it came, from a link or the picker, is not yet the visitor's own.
  const isOwn = (draft, game) => Boolean(game.layout) && layoutOf(game) !== draft.began;

  // By key: when each was changed, as this tab last saw it. They outlast a reload.
  let stamps = {};
  try {
    stamps = JSON.parse(sessionStorage.getItem(STAMPS)) ?? {};
  } catch {
    // Storage is off, and so is My boards.
  }

  function saw({ key, changed }) {
    try {
      sessionStorage.setItem(STAMPS, JSON.stringify(Object.assign(stamps, { [key]: changed })));
    } catch {
      // They last until the page is left.
    }
  }

  const changedElsewhere = (entry) => entry && (entry.deleted || entry.changed !== stamps[entry.key]);

  // The draft, which gets a new key if its entry is no longer this tab's to change.
  function saved(draft, game) {
    const entry = app.shelf.entry(draft.key);
    if (entry && !entry.deleted && isSame(entry.game, game)) return saw(entry), draft;
    if (changedElsewhere(entry)) {
      if (!entry.deleted && isOwn(draft, game)) app.flash("This board was changed elsewhere, so My boards now has both versions.");
      return saved({ ...draft, key: app.shelf.newKey() }, game);
    }
    if (isOwn(draft, game)) saw(app.shelf.write({ key: draft.key, game }));
    else if (entry) app.shelf.remove(draft.key);
    return draft;
  }

  const blank = (key, began) => ({ key, began, undo: [], redo: [] });

  function travel(from, to) {
    const draft = app.draft();
    const game = draft[from].at(-1);
    const moved = { ...draft, [from]: draft[from].slice(0, -1), [to]: [...draft[to], app.gameOf(app.fields())] };
    if (game) app.go({ ...game, pick: null, grab: null }, { moved });
    return Boolean(game);
  }

  app.drafts = {
    isSame,
    saved,
    opened: (game) => blank(app.shelf.newKey(), layoutOf(game)),
    made: () => blank(app.shelf.newKey(), null), // imported or generated, and so kept at once
    resumed: (entry) => (saw(entry), blank(entry.key, null)),
    undo: () => travel("undo", "redo"),
    redo: () => travel("redo", "undo"),

    edited(draft, before) {
      const undo = [...draft.undo, app.gameOf(before)];
      if (undo.length > MOST_STEPS) undo.splice(1, 1); // Reset needs the first
      return { ...draft, undo, redo: [] };
    },

    // Back and Forward save what they show. Unlike Undo, they never remove a board or copy one.
    returnedTo(draft, game, left, leftGame) {
      if (isOwn(draft, game) && !changedElsewhere(app.shelf.entry(draft.key))) saved(draft, game);
      const undoesOne = left?.key === draft.key && left.undo.length === draft.undo.length + 1 && isSame(left.undo.at(-1), game);
      return undoesOne ? { ...draft, redo: [...left.redo, app.gameOf(leftGame)] } : draft;
    },
  };
})(window.snakechain);
