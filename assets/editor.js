// The editor's edits go to the server one at a time, so that each starts from the one before.
// dashboard/state/edits.py applies them: {kind, row}, with a square, a text, from and to, or
// from and an effect or words, or a count and a card.
(function (app) {
  const UNPICKED = { pick: null, grab: null };
  const KINDS = { to: "jump", effect: "special", words: "words", count: "card" }; // by a row's first cell after "from"
  const PARTS = ["size", "jump-rows", "adding", "adding-list", "special-rows", "adding-special", "words-rows", "adding-words", "card-rows", "adding-cards", "adding-pattern"];
  const DROP = app.element("Button", { id: { type: "tool", name: "drop" }, name: "drop", className: "button link" }, "Shrink it, and drop them");
  const queue = [];
  const typing = new Map(); // by row: its cells' text, where that is not yet part of the board
  const refusals = new Map(); // by row: why its typing, or a click, was refused
  const renamed = new Map(); // rows whose start has changed, until the table is redrawn
  const accepted = new Map(); // by row: text that is part of the board, until the table is redrawn
  let saved = new Map(); // by row: the text that the server drew
  let made = "";
  let outdated = false; // whether the cells may still hold typing from before Back or Escape
  let addedFrom = null; // the row to put the caret back in, once it is empty
  let tickets = 0;
  const waiters = [];

  const same = (a, b) => Object.keys(a).every((part) => a[part] === b?.[part]);
  const textOf = (row) => typing.get(row)?.cells ?? accepted.get(row) ?? saved.get(row);
  const isOpen = () => document.getElementById("page-edit") !== null;
  const firstCell = (row) => document.querySelector(`[name="from-${row}"], [name="count-${row}"]`);
  const redraw = () => isOpen() && app.setProps("edit-typing", { data: performance.now() });

  function send() {
    if (queue.length) {
      Object.assign(queue[0], { fragment: app.fragment(), ticket: ++tickets });
      return app.ask("edit", { ...queue[0] });
    }
    app.forget("edit");
    waiters.splice(0).forEach((resume) => resume());
  }

  function enqueue(edit) {
    if (queue.push({ ...edit, row: renamed.get(edit.row) ?? edit.row }) === 1) send();
  }

  function save(row) {
    const typed = typing.get(row);
    if (!typed || typed.sent) return;
    typed.sent = true;
    enqueue({ kind: "text" in typed.cells ? row : KINDS[Object.keys(typed.cells).find((part) => part !== "from")], row, ...typed.cells });
  }

  const isNew = (row) => row.startsWith("new"); // such a row is saved only when asked to be
  const typedRows = () => [...typing.keys()].filter((row) => !isNew(row));

  function forgetRows(rows) {
    rows.forEach((row) => typing.delete(row));
    [refusals, renamed, accepted].forEach((kept) => kept.clear());
  }

  function dropTyping(rows = [...typing.keys()]) {
    forgetRows(rows);
    queue.length = 0;
    send();
  }

  // Whether there was anything to undo.
  function undo() {
    const rows = typedRows();
    refusals.clear();
    if (!queue.length && !rows.length) return dropTyping(rows), app.drafts.undo();
    (queue.length ? [queue.pop().row] : rows).forEach((row) => typing.delete(row));
    if (!queue.length) send();
    return true;
  }

  const redo = () => (dropTyping(typedRows()), app.drafts.redo());

  // The board before its first edit, unless that is the one that is shown.
  function asOpened() {
    const [first] = app.draft().undo;
    return first && !app.drafts.isSame(first, app.fields()) ? first : null;
  }

  function use(tool) {
    const first = asOpened();
    const { pick } = app.fields();
    if (tool === "undo") undo();
    else if (tool === "redo") redo();
    else if (tool === "add-jump") add("new");
    else if (tool.startsWith("add-")) add(tool.replace("add-", "new"));
    else if (tool === "drop") enqueue({ kind: "squares", row: "squares", ...textOf("squares"), drop: true });
    else if (tool.startsWith("make-")) pick && enqueue({ kind: "special", row: "click", from: pick, effect: tool.slice(5) });
    else if (tool === "blank" || tool === "colours") enqueue({ kind: tool, row: "click" });
    else if (tool === "reset") {
      dropTyping();
      if (first) app.go({ ...first, ...UNPICKED });
    } else {
      const row = tool === "remove-picked" ? pick : tool.replace("remove-", "");
      if (row) enqueue({ kind: "remove", row });
    }
    redraw();
  }

  // Escape takes back the row that is being typed, or else the square that was picked.
  function cancel({ row, part }, text) {
    if (typing.delete(row) || (row && text !== textOf(row)?.[part])) outdated = true;
    else if (app.fields().pick || app.fields().brush) app.go({ ...UNPICKED, brush: null });
    [row, "click"].forEach((each) => refusals.delete(each));
    redraw();
  }

  document.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, shiftKey, target } = event;
    const cell = target.id?.includes('"type":"cell"') ? JSON.parse(target.id) : {};
    if (key === "Escape" && isOpen() && !document.querySelector(".dropdown-menu.show")) return cancel(cell, target.value);
    const command = (ctrlKey || metaKey) && { z: shiftKey ? "redo" : "undo", y: "redo" }[key?.toLowerCase()];
    // A box that is being typed in has an Undo of its own.
    const isTyping = cell.row ? typing.has(cell.row) : target.matches?.("textarea, input[type=text], input:not([type])");
    if (!command || isTyping || !document.querySelector("#page-edit, #page-tonight, #page-board")) return;
    event.preventDefault();
    app.actions[command]();
    redraw();
  });

  function add(row) {
    if (!typing.has(row)) typing.set(row, { cells: { ...saved.get(row) } });
    typing.get(row).sent &&= !refusals.has(row);
    save(row);
  }

  // A row is still being worked on while it has the caret, or while its × is being pressed.
  function inUse(row, cells) {
    const pressing = document.querySelector(`#edit-row-${row} button:active`);
    return pressing || cells.some(({ id }) => id.row === row && app.hasFocus(id));
  }

  app.callbacks.queueEdits = () => {
    const context = window.dash_clientside.callback_context;
    const [cells, , , tools] = context.inputs_list;
    const fired = (id, prop) => context.triggered.some((t) => t.value && t.prop_id === `${app.idText(id)}.${prop}`);
    const chose = (id) => (id.row === "shape" || id.part === "effect") && fired(id, "value"); // a choice needs no Enter
    const hadTyping = typedRows().length > 0;
    for (const row of new Set(cells.map(({ id }) => id.row))) {
      const own = cells.filter(({ id }) => id.row === row);
      const typed = Object.fromEntries(own.map(({ id, value }) => [id.part, value ?? ""]));
      if (outdated || !saved.has(row) || same(typed, textOf(row))) continue;
      if (own.some(({ id }) => app.hasFocus(id) || fired(id, "n_blur") || chose(id))) typing.set(row, { cells: typed });
      if (isNew(row) && same(typed, saved.get(row)) && refusals.delete(row)) redraw(); // it has been rubbed out
    }
    for (const row of [...typing.keys()]) {
      const entered = cells.some(({ id }) => id.row === row && fired(id, "n_submit"));
      const chosen = cells.some(({ id }) => id.row === row && chose(id));
      if (isNew(row)) entered && add(row);
      else if (entered || chosen || !inUse(row, cells)) save(row);
    }
    app.pressed(tools).forEach(({ id }) => use(id.name));
    if (!hadTyping && typedRows().length) app.setProps({ type: "tool", name: "undo" }, { "aria-disabled": "false" });
  };

  app.callbacks.queueClick = (click, figure) => {
    const square = app.clickedSquare(figure);
    if (square !== null) enqueue({ kind: "click", row: "click", square });
  };

  // On Tonight, a click moves the lit jump's end, or removes the jump if it is on its start.
  app.callbacks.moveEnd = (click, figure) => {
    const [to, from] = [app.clickedSquare(figure), figure.layout.meta.jump];
    if (to !== null && from) app.actions.edit({ kind: to === from ? "remove" : "jump", row: String(from), from, to });
  };

  app.actions.takeBrush = (changes) => {
    app.go(changes);
    document.getElementById("edit-prompt").scrollIntoView({ block: "nearest" });
  };
  app.actions.edit = (edit) => enqueue({ ...edit, view: { jump: String(edit.from) } });
  app.actions.begin = (squares) => {
    const text = squares ?? app.fields().size;
    app.flash("");
    if (text) enqueue({ kind: "begin", text, view: { page: "edit", size: null } });
    else document.querySelector("#field-size input").focus();
  };

  // What is typed but not yet added goes in too, and a refusal keeps the visitor here.
  app.actions.done = async () => {
    [...typing].filter(([row, { cells }]) => isNew(row) && !same(cells, saved.get(row))).forEach(([row]) => add(row));
    await app.editsSaved();
    const refused = [...refusals.keys()].find((row) => row !== "click");
    if (refused) return document.querySelector(`[name$="-${refused}"]`)?.focus();
    const { variant, players = "2" } = app.fields();
    app.go({ ...UNPICKED, brush: null, ...(variant ? { page: "compare" } : { page: "tonight", players }) });
  };
  app.actions.undo = () => undo() || app.flash("There is nothing to undo.");
  app.actions.redo = () => redo() || app.flash("There is nothing to redo.");

  app.callbacks.editCame = (reply) => {
    if (typeof reply === "string") return app.flash(reply); // a fault: "Try again" will be offered
    const [edit] = queue;
    if (!edit || reply?.edit.ticket !== edit.ticket) return;
    if (!app.sameGame(edit.fragment)) return send();
    queue.shift();
    refusals.delete("click");
    if (reply.problem && !isOpen()) app.flash(reply.problem);
    if (reply.problem) refusals.set(edit.row, reply.canDrop ? [reply.problem, DROP] : reply.problem);
    else accept(edit, reply.changes);
    send();
    redraw();
  };

  function accept(edit, changes) {
    const { kind, row } = edit;
    const typed = typing.get(row);
    refusals.delete(row);
    const isOtherBoard = kind === "blank" || kind === "begin";
    if (isOtherBoard) [typing, refusals].forEach((kept) => kept.clear());
    if (kind === "remove" || (typed && same(typed.cells, edit))) typing.delete(row);
    if (!isOtherBoard) app.go({ ...changes, ...edit.view });
    else app.go({ ...changes, ...edit.view, variant: app.fields().variant }, { opens: app.drafts.opened({ ...app.fields(), ...changes }) });
    if (isNew(row ?? "") && firstCell(row)?.closest(".toolbar").contains(document.activeElement)) addedFrom = row;
    if ("from" in edit && row !== "click" && !isNew(row) && !edit.view) {
      const start = (kind === "words" ? "w" : "") + parseInt(edit.from);
      renamed.set(row, start);
      queue.filter((later) => later.row === row).forEach((later) => (later.row = start));
    }
    if (typed && !isNew(row) && !app.sameGame(edit.fragment)) accepted.set(row, typed.cells);
  }

  // The forms as the server drew them, with the visitor's typing and its refusals put back.
  let forms = null;
  app.callbacks.showForms = (latest) => {
    const { PreventUpdate } = window.dash_clientside;
    if (!latest) throw PreventUpdate;
    if (latest !== forms) adopt(latest);
    outdated = false;
    if (addedFrom) setTimeout((row) => typing.has(row) || firstCell(row)?.focus(), 30, addedFrom);
    addedFrom = null;
    const withTyping = (form) =>
      app.filled(form, (props) => {
        const { type, row, part } = props.id;
        if (type === "cell") props.value = textOf(row)[part];
        if (type === "refusal") props.children = refusals.get(row) ?? "";
      });
    const draft = app.draft();
    return [
      ...PARTS.map((part) => withTyping(forms[part])),
      refusals.get("click") ?? "",
      made,
      String(!(draft.undo.length || typedRows().length)),
      String(!draft.redo.length),
      String(!asOpened()),
    ];
  };

  function adopt(latest) {
    forms = latest;
    saved = new Map();
    app.filled(Object.values(forms), ({ id, value }) => {
      if (id.type === "cell") saved.set(id.row, { ...saved.get(id.row), [id.part]: value });
    });
    const [part, focused] = document.activeElement?.name?.split("-") ?? [];
    for (const [row, start] of renamed) {
      if (row === start) continue;
      if (typing.has(row)) typing.set(start, typing.get(row)) && typing.delete(row);
      // The row is a new element now, so the keyboard has to be sent after it.
      if (row === focused) setTimeout(() => document.getElementsByName(`${part}-${start}`)[0]?.focus(), 30);
    }
    [renamed, accepted].forEach((kept) => kept.clear());
    for (const kept of [typing, refusals]) {
      [...kept.keys()].filter((row) => row !== "click" && !saved.has(row)).forEach((row) => kept.delete(row));
    }
  }

  app.watchers.push(({ travelled, fresh, newPage, newGame, before }) => {
    const isCancelled = ["pick", "brush"].some((key) => before[key] && !app.fields()[key]) && refusals.delete("click");
    if (travelled) dropTyping();
    else if (fresh) forgetRows(typedRows());
    outdated ||= Boolean(travelled);
    if (newPage) typedRows().forEach(save);
    if (newGame) made = "";
    if (!newPage && (travelled || newGame || fresh || isCancelled)) setTimeout(redraw);
  });

  Object.assign(app, {
    // What the generator made stays beside the editor until the game is changed.
    showMade: (text) => (made = text),
    isEditing: () => queue.length > 0,

    // Another board may open once this one has all that was typed for it.
    async leaveDraft(open) {
      if (queue.length || typedRows().length) await app.editsSaved();
      if (!isOpen() || !typedRows().length) return open();
      app.flash("A row of this board was refused. Correct it, or press Undo, and then open the other.");
      app.setProps("moved", { data: performance.now() });
    },

    // Resolves once all that has been typed is in the address, or has been refused.
    editsSaved() {
      typedRows().forEach(save);
      return queue.length ? new Promise((resume) => waiters.push(resume)) : Promise.resolve();
    },
  });
})(window.snakechain);
