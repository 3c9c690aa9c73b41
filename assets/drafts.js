// A draft is one board's life in this tab, from when it is opened: its key among My boards, the
// layout that it began as, and the games to undo and redo.
//
// Only an edit saves, and it replaces only the very version that it was made to.
(function (app) {
  const MOST_UNDONE = 50;
  const MOST_REMEMBERED = 200;

  const layoutOf = (game) => JSON.stringify(app.only(app.site.layoutKeys, game));
  const isSame = (a, b) => JSON.stringify(app.gameOf(a)) === JSON.stringify(app.gameOf(b));
  // A board that is as it came, from a link or the picker, is not yet the visitor's own.
  const isOwn = (draft, game) => Boolean(game.layout) && layoutOf(game) !== draft.began;
  const blank = (key, began) => ({ key, began, undo: [], redo: [] });

  // The draft after an edit from `before` to `game`. It has a new key if its entry must stay.
  function saved(draft, game, before) {
    const entry = app.shelf.entry(draft.key);
    if (entry && !entry.deleted && isSame(entry.game, game)) return draft;
    if (entry && (entry.deleted || !isSame(entry.game, before))) {
      if (!isOwn(draft, game)) return draft;
      if (!entry.deleted) app.flash("This board has a later version, so My boards now has both versions.");
      return saved({ ...draft, key: app.shelf.newKey() }, game, before);
    }
    if (isOwn(draft, game)) app.shelf.write({ key: draft.key, game });
    else if (entry) app.shelf.remove(draft.key);
    return draft;
  }

  function travel(from, to) {
    const draft = app.draft();
    const game = draft[from].at(-1);
    const moved = { ...draft, [from]: draft[from].slice(0, -1), [to]: [...draft[to], app.gameOf(app.fields())] };
    if (game) app.go({ ...game, pick: null, grab: null }, { moved });
    return Boolean(game);
  }

  // Safari limits the size of a page's history, so a step holds only a draft's name. The games to
  // undo stay here, and those of the draft that is open outlast a reload.
  const remembered = new Map();
  function named(draft) {
    const id = app.uniqueId();
    remembered.set(id, draft);
    if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value);
    return { id, key: draft.key, began: draft.began };
  }
  function recalled({ id, key, began }) {
    const beforeReload = app.session.get("draft");
    return remembered.get(id) ?? (beforeReload?.id === id ? beforeReload.draft : blank(key, began));
  }
  addEventListener("pagehide", () => app.site && app.session.set("draft", { id: history.state?.draft?.id, draft: app.draft() }));

  app.drafts = {
    isSame,
    saved,
    named,
    recalled,
    opened: (game) => blank(app.shelf.newKey(), layoutOf(game)),
    made: () => blank(app.shelf.newKey(), null), // imported or generated, and so kept at once
    resumed: (entry) => blank(entry.key, null),
    undo: () => travel("undo", "redo"),
    redo: () => travel("redo", "undo"),

    edited(draft, before) {
      const undo = [...draft.undo, app.gameOf(before)];
      if (undo.length > MOST_UNDONE) undo.splice(1, 1); // Reset needs the first
      return { ...draft, undo, redo: [] };
    },

    // After Back by one edit, Redo makes that edit again.
    returnedTo(draft, game, left, leftGame) {
      const undoesOne = left.key === draft.key && left.undo.length && isSame(left.undo.at(-1), game);
      return undoesOne ? { ...draft, undo: left.undo.slice(0, -1), redo: [...left.redo, app.gameOf(leftGame)] } : draft;
    },
  };
})(window.snakechain);
