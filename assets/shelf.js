// My boards: the visitor's own, in this browser's storage. docs/links.md gives the stored form.
//
// Each board has an entry of its own, so that two tabs cannot overwrite each other's list.
(function (app) {
  const PREFIX = "snakechain-board:";
  const VERSION = 1;
  const WEEK = 7 * 24 * 3600 * 1000; // for which a deleted board can be brought back
  const LONGEST_NAME = 200;
  const shownNames = new Map(); // by key
  let failed = false;

  const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const nameOf = ({ game }) => game.name ?? "Untitled board";
  const refresh = () => app.site && app.setProps("moved", { data: performance.now() });

  function parsed(key) {
    try {
      const entry = JSON.parse(localStorage.getItem(key));
      const made = parseInt(key.slice(PREFIX.length)) || 0;
      return entry.version === VERSION && typeof entry.game.layout === "string" ? { changed: made, ...entry, key } : { key };
    } catch {
      return { key };
    }
  }

  // Oldest first. One that cannot be read has only its key, and is never touched.
  function entries() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort().map(parsed);
    } catch {
      failed = true;
      return [];
    }
  }

  const kept = () => entries().filter(({ game, deleted }) => game && !deleted);

  const entry = (key) => entries().find((each) => each.key === key && each.game);
  const newKey = () => PREFIX + app.uniqueId();
  const isOpen = ({ key, game }) => key === app.draft().key && app.drafts.isSame(game, app.fields());

  // A browser may say yes, ask the visitor, or take no notice.
  let hasAsked = false;
  function askToKeep() {
    if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
    hasAsked = true;
  }

  // Says whether it was stored.
  function write({ key = newKey(), game, deleted, changed = Date.now() }) {
    const given = Object.fromEntries(Object.entries(app.gameOf(game)).filter(([, value]) => value));
    try {
      entries().forEach((each) => each.deleted < Date.now() - WEEK && localStorage.removeItem(each.key));
      localStorage.setItem(key, JSON.stringify({ version: VERSION, game: given, changed, deleted }));
      failed = false;
      askToKeep();
    } catch {
      if (!write.hasWarned) app.flash("This browser will not store your board. To keep it, copy its link from Share.");
      failed = write.hasWarned = true;
    }
    return !failed;
  }

  app.shelf = { entry, newKey, write, remove: (key) => localStorage.removeItem(key) };

  // For the pickers. Boards of one name are told apart by a number.
  app.myBoards = () =>
    kept().map((entry, index, all) => {
      const earlier = all.slice(0, index).filter((each) => nameOf(each) === nameOf(entry)).length;
      return { value: entry.key, label: nameOf(entry) + (earlier ? ` [${earlier + 1}]` : ""), game: entry.game, isOpen: isOpen(entry) };
    });

  function about({ game, changed }) {
    const jumps = game.layout.match(/_\d+-\d+/g)?.length ?? 0;
    const when = new Date(changed) > 0 ? ` · changed ${WHEN.format(changed)}` : "";
    return `${parseInt(game.layout)} squares · ${jumps} jump${jumps === 1 ? "" : "s"}${when}`;
  }

  function row(entry) {
    const { key, deleted } = entry;
    const button = (does, label) =>
      app.element("Button", { id: { type: "shelf", does, key }, name: does, className: "button link", "aria-label": `${label}: ${nameOf(entry)}` }, label);
    const name = { id: { type: "shelf-name", key }, name: "rename", value: nameOf(entry), maxlength: LONGEST_NAME, autocomplete: "off" };
    shownNames.set(key, name.value);
    const parts = deleted
      ? [app.element("S", {}, nameOf(entry)), button("restore", "Undo delete")]
      : [
          app.element("Label", { htmlFor: app.idText(name.id), className: "visually-hidden" }, "Rename this board"),
          app.element("Input", name, undefined, "dash_bootstrap_components"),
          isOpen(entry) ? app.element("Span", { className: "open" }, "Open now") : button("open", "Open"),
          button("duplicate", "Duplicate"),
          button("delete", "Delete"),
          app.element("Small", {}, about(entry)),
        ];
    return app.element("Div", { className: "shelf-row", id: { type: "shelf-row", key } }, parts);
  }

  let drawn = "";
  app.callbacks.showShelf = (address, rows) => {
    const every = entries();
    const unread = every.filter(({ game }) => !game).length;
    const said = [
      failed && "This browser is not storing boards. Keep one by its link, from Share.",
      !failed && !every.length && "Edit, import or generate a board, and it is listed here.",
      unread && `${unread} more cannot be read here: they are damaged, or from a newer snakechain.`,
    ];
    const shown = [...every.filter(({ game }) => game).map(row), app.element("P", {}, said.filter(Boolean).join(" "))];
    // Drawing the same again would undo a name that is being typed.
    if (rows?.length && drawn === JSON.stringify(shown)) return window.dash_clientside.no_update;
    drawn = JSON.stringify(shown);
    return shown;
  };

  const ACTIONS = {
    open: ({ key }) => app.leaveDraft(() => app.resume(key)),
    delete: (entry) => write({ ...entry, deleted: Date.now() }),
    restore: ({ deleted, ...entry }) => write(entry),
    duplicate(entry) {
      const names = kept().map(nameOf);
      const copy = (count) => `${nameOf(entry).slice(0, LONGEST_NAME - 12)} copy${count > 1 ? ` ${count}` : ""}`;
      let count = 1;
      while (names.includes(copy(count))) count += 1;
      write({ game: { ...entry.game, name: copy(count) } });
    },
  };

  function rename(entry, name) {
    if (!name || name === nameOf(entry)) return void (drawn = name ? drawn : "");
    if (isOpen(entry)) app.go({ name });
    else write({ key: entry.key, game: { ...entry.game, name } });
  }

  app.draftFor = (game) => {
    const found = kept().find((each) => app.drafts.isSame(each.game, game));
    return found ? app.drafts.resumed(found) : app.drafts.opened(game);
  };

  app.actions.saveShelf = async () => {
    await app.editsSaved();
    const boards = kept().map(({ game, changed }) => ({ game, changed }));
    if (!boards.length) return app.flash("There are no boards to save yet.");
    const content = JSON.stringify({ snakechain: "boards", version: VERSION, boards }, null, 2);
    app.setProps("download", { data: { content, filename: "my-boards.json", type: "application/json" } });
  };

  function boardsIn(contents) {
    try {
      const bytes = Uint8Array.from(atob(contents.split(",").at(-1)), (char) => char.charCodeAt(0));
      const { snakechain, version, boards } = JSON.parse(new TextDecoder().decode(bytes));
      const isSound = ({ game }) => game.layout && Object.values(game).every((value) => typeof value === "string");
      return snakechain === "boards" && version === VERSION && boards.every(isSound) ? boards : null;
    } catch {
      return null;
    }
  }

  // It adds what is missing, and replaces nothing.
  app.callbacks.restoreShelf = (contents) => {
    if (!contents) return;
    app.setProps("shelf-upload", { contents: null }); // so that the same file can be chosen again
    const boards = boardsIn(contents);
    if (!boards) return app.flash("That file is not from “Save all to a file”, or is from a newer snakechain. Import reads a single board.");
    const here = kept();
    const missing = boards.filter(({ game }) => !here.some((each) => app.drafts.isSame(each.game, game)));
    const restored = missing.filter(({ game, changed }, index) => write({ key: `${PREFIX}${Date.now() + index}-${app.uniqueId()}`, game, changed })).length;
    const said = [
      `Restored ${restored} of ${boards.length}.`,
      missing.length < boards.length && `Already here: ${boards.length - missing.length}.`,
      restored < missing.length && "This browser would not store the rest.",
    ];
    app.flash(said.filter(Boolean).join(" "));
    refresh();
  };

  app.resume = (key, more = () => ({})) => {
    const found = entry(key);
    if (found) app.go({ ...app.gameOf(found.game), ...more(found.game) }, { opens: app.drafts.resumed(found) });
  };

  // A newer run can overtake the one that a name's box set off, so each is compared with its row.
  app.callbacks.useShelf = () => {
    const { inputs_list, states_list, triggered } = window.dash_clientside.callback_context;
    const entered = (id) => triggered.some(({ prop_id, value }) => value && prop_id.startsWith(app.idText(id)));
    const ended = states_list[0].filter(({ id, value }) => value !== shownNames.get(id.key) && (entered(id) || !app.hasFocus(id)));
    const pressed = app.pressed(inputs_list[0]);
    ended.forEach(({ id, value }) => entry(id.key) && rename(entry(id.key), (value ?? "").trim()));
    pressed.forEach(({ id }) => entry(id.key) && ACTIONS[id.does](entry(id.key)));
    if (ended.length || pressed.length) refresh();
  };

  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && refresh());
})(window.snakechain);
