// My boards: the visitor's own, in this browser's storage. docs/links.md gives the stored form.
//
// Each board has an entry of its own, found by its layout. So if another tab has changed it, this
// tab's next edit finds no entry and makes one, and neither overwrites the other.
(function (app) {
  const PREFIX = "snakechain-board:";
  const VERSION = 1;
  const WEEK = 7 * 24 * 3600 * 1000; // for which a deleted board can be brought back
  const LONGEST_NAME = 200;
  let failed = false;

  const layoutOf = (game) => JSON.stringify(app.only(app.site.layoutKeys, game));
  const nameOf = ({ game }) => game.name ?? "Untitled board";
  const refresh = () => app.site && app.setProps("moved", { data: performance.now() });

  function parsed(key) {
    try {
      const entry = JSON.parse(localStorage.getItem(key));
      return entry.version === VERSION && typeof entry.game.layout === "string" ? { ...entry, key } : { key };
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

  function write({ key = `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2, 8)}`, game, deleted }) {
    const given = Object.fromEntries(Object.entries(app.gameOf(game)).filter(([, value]) => value));
    try {
      entries().forEach((each) => each.deleted < Date.now() - WEEK && localStorage.removeItem(each.key));
      localStorage.setItem(key, JSON.stringify({ version: VERSION, game: given, deleted }));
      failed = false;
    } catch {
      if (!write.hasWarned) app.flash("This browser will not store your board. To keep it, copy its link from Share.");
      failed = write.hasWarned = true;
    }
  }

  app.shelve = (before, after, apart) => {
    if (!after.layout) return;
    const [was, twin] = [before, after].map((game) => kept().find((each) => layoutOf(each.game) === layoutOf(game)));
    const isListed = app.site.boards.some(({ value }) => layoutOf(Object.fromEntries(new URLSearchParams(value))) === layoutOf(after));
    if (was && !apart && (!twin || twin.key === was.key)) write({ key: was.key, game: after });
    else if (!twin && !isListed && (apart || layoutOf(before) !== layoutOf(after))) write({ game: after });
  };

  // For the pickers. Boards of one name are told apart by a number.
  app.myBoards = () =>
    kept().map((entry, index, all) => {
      const earlier = all.slice(0, index).filter((each) => nameOf(each) === nameOf(entry)).length;
      return { value: entry.key, label: nameOf(entry) + (earlier ? ` [${earlier + 1}]` : ""), game: entry.game };
    });

  function row(entry) {
    const { key, game, deleted } = entry;
    const button = (does, label) =>
      app.element("Button", { id: { type: "shelf", does, key }, name: does, className: "button link", "aria-label": `${label}: ${nameOf(entry)}` }, label);
    const isOpen = layoutOf(game) === layoutOf(app.fields());
    const name = { id: { type: "shelf-name", key }, name: "rename", value: nameOf(entry), maxlength: LONGEST_NAME, autocomplete: "off" };
    const parts = deleted
      ? [app.element("S", {}, nameOf(entry)), button("restore", "Undo delete")]
      : [
          app.element("Label", { htmlFor: app.idText(name.id), className: "visually-hidden" }, "Rename this board"),
          app.element("Input", name, undefined, "dash_bootstrap_components"),
          isOpen ? app.element("Span", { className: "open" }, "Open now") : button("open", "Open"),
          button("duplicate", "Duplicate"),
          button("delete", "Delete"),
        ];
    return app.element("Div", { className: "shelf-row", id: { type: "shelf-row", key } }, parts);
  }

  let drawn = "";
  app.callbacks.showShelf = (address, rows) => {
    const every = entries();
    const unread = every.filter(({ game }) => !game).length;
    const said = [
      failed && "This browser is not storing boards. Keep one by its link, from Share.",
      !failed && !every.length && "Edit, import or generate a board, and it is kept here.",
      unread && `${unread} more cannot be read here: they are damaged, or from a newer snakechain.`,
    ];
    const shown = [...every.filter(({ game }) => game).map(row), app.element("P", {}, said.filter(Boolean).join(" "))];
    // Drawing the same again would undo a name that is being typed.
    if (rows?.length && drawn === JSON.stringify(shown)) return window.dash_clientside.no_update;
    drawn = JSON.stringify(shown);
    return shown;
  };

  const ACTIONS = {
    open: ({ game }) => app.go(app.gameOf(game), { fresh: true }),
    delete: (entry) => write({ ...entry, deleted: Date.now() }),
    restore: ({ key, game }) => write({ key, game }),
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
    const isOpen = layoutOf(entry.game) === layoutOf(app.fields());
    if (isOpen) app.go({ name });
    else write({ ...entry, game: { ...entry.game, name } });
  }

  app.callbacks.useShelf = () => {
    const { inputs_list, states_list, triggered } = window.dash_clientside.callback_context;
    const entryOf = ({ key }) => entries().find((entry) => entry.key === key && entry.game);
    const ended = states_list[0].filter(({ id }) => triggered.some(({ prop_id, value }) => value && prop_id.startsWith(app.idText(id))));
    const pressed = app.pressed(inputs_list[0]);
    ended.forEach(({ id, value }) => entryOf(id) && rename(entryOf(id), (value ?? "").trim()));
    pressed.forEach(({ id }) => entryOf(id) && ACTIONS[id.does](entryOf(id)));
    if (ended.length || pressed.length) refresh();
  };

  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && refresh());
})(window.snakechain);
