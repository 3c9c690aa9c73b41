// Keeps the address and the controls in step; dashboard/components/shell.py lists the arguments.
//
// Dash drops a callback's run when a newer one is due, and with it the news of what triggered it.
// So a control counts as changed when it differs from the `address` store, which is always written
// together with the controls, or from what it was last seen to hold since.
(function (app) {
  const idText = (id) => JSON.stringify(id, Object.keys(id).sort());
  const hasFocus = (id) => document.activeElement?.id === idText(id);
  const split = (key) => [key.slice(0, key.indexOf(".") + 1), key.slice(key.indexOf(".") + 1)];
  const handled = new Map();
  let ticks = 0;

  // The buttons that were pressed since this was last asked, in order.
  function pressed(buttons) {
    const fresh = buttons.filter(({ id, value }) => value > (handled.get(idText(id)) ?? 0));
    fresh.forEach(({ id, value }) => handled.set(idText(id), value));
    return fresh.sort((a, b) => a.value - b.value);
  }

  // A variant has the page's table, unless it gives its own.
  const followsPage = (key) => key.includes(".") && [...app.site.tableKeys, ...app.site.tableRules].includes(split(key)[1]);

  // The defaults that depend on the board or the page, as the server last gave them. Those in use
  // change only together with the `address` store.
  let hinted = {};
  let drawnUsual = {};

  // What a field means when the address leaves it out.
  function usual(fields, key) {
    const { builtIn, usualRules, firstBoard, defaults } = app.site;
    const [prefix, name] = split(key);
    if (name === "players") return (prefix && fields.players) || (drawnUsual.players ?? defaults.players);
    if (fields.page === "compare" && key in drawnUsual) return drawnUsual[key];
    if (followsPage(key) && (name in fields || name in defaults)) return fields[name] ?? defaults[name];
    if (!(name in usualRules)) return defaults[key] ?? "";
    const own = builtIn[fields[prefix + "board"]] ?? builtIn[firstBoard];
    return (fields[prefix + "layout"] ? usualRules : own)[name];
  }

  // As the pickers list them. It changes only together with the `address` store.
  let myBoards = [];
  const OWN_BOARD = { value: "own", label: "My own board…" };

  function pickerFor(fields, prefix) {
    const { boards, layoutKeys, firstBoard } = app.site;
    const layoutOf = (get) => layoutKeys.map((key) => get(key) ?? (key === "board" && !get("layout") ? firstBoard : "")).join("\n");
    const shown = layoutOf((key) => fields[prefix + key]);
    const mine = myBoards.filter(({ isOpen }) => prefix || isOpen);
    const isShown = (game) => layoutOf((key) => game[key]) === shown;
    const listed = [...mine, ...boards].find(({ value, game, printings = [value] }) => (game ? isShown(game) : printings.map(app.queried).some(isShown)));
    const heading = myBoards.length ? [{ value: "mine", label: "My boards", disabled: true }] : [];
    const plain = ({ value, label }) => ({ value, label });
    const options = [...boards.map(plain), ...heading, ...myBoards.map(plain), ...(prefix ? [] : [OWN_BOARD])];
    if (listed) return { value: listed.value, options };
    const label = fields[prefix + "name"] ?? "Untitled board";
    return { value: "current", options: [{ value: "current", label }, ...options] };
  }

  const handicap = (text = "") => new Map([...text.matchAll(/(\w+)=(\S+(?: or \S+)*)/g)].map((match) => match.slice(1)));

  // The value that a control has for these fields. `like` tells a switch from the rest.
  function shown(fields, { type, key }, like) {
    const all = key.includes(".") ? app.withVariants(fields) : fields;
    if (type === "picker") return pickerFor(all, key).value;
    const [seat, rule] = key.split("/"); // "seat2/die" is one rule of a handicap
    if (rule) return handicap(all[seat]).get(rule) ?? "";
    const text = all[key] ?? usual(all, key);
    if (type === "text") return text;
    return typeof like === "boolean" ? /^(true|yes|on|1)$/i.test(text) : text.toLowerCase();
  }

  function pick(prefix, value) {
    if (value === OWN_BOARD.value) return app.go({ page: "new" });
    const mine = [...myBoards, ...app.myBoards()].findLast((each) => each.value === value);
    const game = mine?.game ?? app.queried(value);
    if (prefix) return app.go(app.withBoard(prefix, game));
    const open = () => app.actions.open({ ...game, ...app.comparedOn(game) });
    app.leaveDraft(mine ? () => app.resume(value, app.comparedOn) : open);
  }

  // Another board, with any other fields that are given beside its own.
  app.actions.open = (fields) => app.go({ ...app.gameOf(fields), ...fields }, { opens: app.drafts.opened(fields) });

  function commit({ id, value }) {
    const text = String(value ?? "").trim();
    const [prefix, name] = split(id.key);
    const fields = prefix ? app.withVariants(app.fields()) : app.fields();
    if (id.type === "picker") return text === "current" || pick(prefix, text);
    const [seat, rule] = id.key.split("/");
    if (rule) {
      const own = [...handicap(fields[seat]).set(rule, text.replace(/(\d)\s+(?=\d)/g, "$1,").replace(/\s/g, "").replace(/(\d)or/gi, "$1 or "))];
      return commit({ id: { key: seat }, value: own.filter(([, each]) => each).map((pair) => pair.join("=")).join(" ") });
    }
    // A variant's choices are written out, so that they outlast a change of its board.
    const isUsual = (!prefix || followsPage(id.key)) && text === usual(fields, id.key);
    const clearsHandicap = prefix && name.startsWith("seat") && !text;
    const changes = { [id.key]: isUsual ? null : clearsHandicap ? "none" : text };
    // Another page may seat another number, so a table that has been touched is written out.
    const seatsSeveral = usual({}, "players") !== app.site.defaults.players;
    if ([...app.site.tableKeys, ...app.site.tableRules].includes(id.key) && seatsSeveral) changes.players = id.key === "players" ? text : (fields.players ?? usual({}, "players"));
    if (prefix) app.chooseForVariant(id.key);
    // A rule that needs this one to have another value goes back to its default.
    const now = text || usual(fields, id.key);
    for (const [rule, [needs, needed]] of Object.entries(app.site.needs)) {
      if (needs === name && now !== needed && Number(now) !== Number(needed)) changes[prefix + rule] = null;
    }
    app.go(changes);
  }

  // A copy of a layout, with `fill` called on the props of each component that has a dict id.
  function filled(layout, fill) {
    const visit = (node) => {
      if (node?.props?.id?.type) fill(node.props);
      (Array.isArray(node) ? node : [node?.props?.children ?? []].flat()).forEach(visit);
      return node;
    };
    return visit(structuredClone(layout));
  }

  function opened(page, fields) {
    const { layout, sections, tabs, help, charts } = app.site.pages[page];
    const withValues = filled(layout, (props) => {
      const { id, value } = props;
      if (["choice", "text", "picker"].includes(id.type)) props.value = shown(fields, id, value);
      if (id.type === "asked") props.data = app.fragment();
      if (id.type === "picker") props.options = pickerFor(app.withVariants(fields), id.key).options;
    });
    return [withValues, sections, tabs, help, charts];
  }

  let seen = { since: null, values: new Map() };

  function seenSince(address) {
    if (seen.since !== address.tick) seen = { since: address.tick, values: new Map() };
    return seen.values;
  }

  // From the controls to the address. Typing goes in first, so that a button acts on it.
  app.callbacks.readControls = (...values) => {
    const context = window.dash_clientside.callback_context;
    const [choices, pickers, buttons] = context.inputs_list;
    const [texts, actions] = context.states_list;
    const address = values.at(-1);
    if (!address) return;
    const known = seenSince(address);
    const ended = ({ id }) => context.triggered.some(({ prop_id }) => prop_id.startsWith(idText(id)));
    const presses = pressed(buttons);
    const finished = texts.filter((text) => presses.length || ended(text) || !hasFocus(text.id)); // on a phone, a tap leaves the caret
    for (const { id, value } of address.travels === app.travels() ? [...finished, ...choices, ...pickers] : []) {
      if (value === (known.get(idText(id)) ?? shown(address.fields, id, value))) continue;
      known.set(idText(id), value);
      commit({ id, value });
    }
    // Enter on a rule is a choice, even of the value that it has.
    for (const { id } of texts.filter(({ id }) => context.triggered.some(({ prop_id, value }) => value && prop_id === `${idText(id)}.n_submit`))) {
      app.chooseRule(id.key);
    }
    for (const button of presses) {
      const [action, argument] = JSON.parse(actions[buttons.indexOf(button)].value);
      app.actions[action](argument);
    }
  };

  // From the address to the controls, and to another page if it names one.
  app.callbacks.showAddress = (tick, choiceValues, textValues, pickerValues, before, site) => {
    const { no_update, callback_context: context } = window.dash_clientside;
    const [choices, texts, pickers] = context.states_list;
    app.site = site;
    const fields = app.fields();
    const page = app.pageOf(fields);
    const newPage = !before || page !== app.pageOf(before.fields);
    const leaves = ({ id }) => newPage && !["", "paper", "ink"].includes(id.key); // those are in the header
    // Back throws away what was being typed; anything else leaves it to be finished.
    const isOurs = ({ id, value }) =>
      before?.travels !== app.travels() || value === (seenSince(before).get(idText(id)) ?? shown(before.fields, id, value));
    const ours = new Set([...choices, ...texts, ...pickers].filter(isOurs));
    drawnUsual = hinted;
    const wanted = (control) => {
      const value = shown(fields, control.id, control.value);
      const isTyping = hasFocus(control.id) && control.value?.trim?.() === value;
      return leaves(control) || value === control.value || isTyping || !ours.has(control) ? no_update : value;
    };
    const listedFor = (each, { id }) => each && pickerFor(app.withVariants(each), id.key).options;
    const old = new Map(pickers.map((picker) => [picker, JSON.stringify(listedFor(before?.fields, picker))]));
    myBoards = app.myBoards();
    const options = (picker) =>
      leaves(picker) || old.get(picker) === JSON.stringify(listedFor(fields, picker)) ? no_update : listedFor(fields, picker);
    const { value: picked, options: boards } = pickerFor(fields, "");
    document.title = `${boards.find(({ value }) => value === picked).label} · snakechain`;
    const values = [choices.map(wanted), texts.map(wanted), pickers.map(wanted), pickers.map(options)];
    if (newPage) app.expectDrawing();
    else app.askForDrawing();
    const address = { fields, travels: app.travels(), tick: ++ticks };
    return [address, ...values, ...(newPage ? opened(page, fields) : Array(5).fill(no_update))];
  };

  app.callbacks.showHints = ([hints]) => {
    const { no_update, callback_context: context } = window.dash_clientside;
    const usualOnes = Object.fromEntries(Object.entries(hints ?? {}).flatMap(([key, { usual }]) => (usual ? [[key, usual]] : [])));
    if (hints && app.query({ ...app.only(["players"], app.site.defaults), ...hinted }) !== app.query(usualOnes)) {
      hinted = usualOnes;
      app.setProps("moved", { data: performance.now() });
    }
    const spread = (prop, outputs) => outputs.map(({ id }) => {
      const value = hints?.[id.key]?.[prop] ?? no_update;
      // A new list of the same options would redraw its control on every change.
      const isShown = prop === "options" && value !== no_update && JSON.stringify(value) === JSON.stringify(window.dash_component_api.getLayout(id)?.props.options);
      return isShown ? no_update : value;
    });
    return ["problem", "disabled", "options", "hidden", "why"].map((prop, index) => spread(prop, context.outputs_list[index]));
  };

  // A fold's controls are needed once it is opened, or once one of them has a message.
  app.callbacks.unfold = (clicks, [hints], { content }, already, address) => {
    let isNeeded = Boolean(clicks);
    const ready = filled(content, (props) => {
      const { id, value } = props;
      const { problem, disabled, options = props.options, hidden, why } = hints?.[id.key] ?? {};
      if (["choice", "text"].includes(id.type)) props.value = shown(address.fields, id, value);
      if (id.type === "choice") Object.assign(props, { disabled }, options && { options });
      if (id.type === "rule") Object.assign(props, { hidden, "data-why": why });
      if (id.type === "feedback") props.children = problem;
      isNeeded ||= Boolean(problem);
    });
    return isNeeded && !already?.props ? ready : window.dash_clientside.no_update;
  };

  // A suggestion is for the game that was drawn. The second half of a double click is for nothing:
  // by then another suggestion may be in its place.
  const DOUBLE_CLICK = 900; // milliseconds
  let offeredAt = -Infinity;
  app.actions.offer = ([does, argument]) => {
    if (performance.now() - offeredAt < DOUBLE_CLICK || !app.drawn()) return; // or its page has been left
    const [drawn, now] = [app.fields(app.drawn().fragment), app.fields()];
    const isStale = app.isEditing() || Object.keys({ ...drawn, ...now }).some((key) => drawn[key] !== now[key] && !app.site.inBrowser.includes(key));
    if (isStale) return app.flash("Something has changed since that was suggested. Look again.");
    offeredAt = performance.now();
    app.actions[does](argument);
  };

  // A field that suggestions depend on takes effect after a pause, since a phone's keypad has no Enter.
  const PAUSE = 700; // milliseconds
  let typingTimer;
  addEventListener("input", ({ target }) => {
    clearTimeout(typingTimer);
    const finish = () => target.isConnected && target.value.trim() && app.setProps(JSON.parse(target.id), { n_blur: Date.now() });
    if (target.matches?.(".live input")) typingTimer = setTimeout(finish, PAUSE);
  });

  // A menu takes the arrow keys for moving between its items, even from a list inside it.
  addEventListener("keydown", (event) => /^Arrow/.test(event.key) && event.target.matches?.(".dropdown-menu select") && event.stopPropagation(), true);

  // After Back, the keyboard belongs on the choice that is now made.
  app.watchers.push(({ travelled }) => {
    const { type, name } = document.activeElement ?? {};
    if (!travelled || type !== "radio") return;
    const follow = (tries) => {
      const { activeElement } = document;
      if (activeElement.name !== name) return;
      if (!activeElement.checked) document.querySelector(`[name="${name}"]:checked`)?.focus({ preventScroll: true });
      else if (tries) setTimeout(follow, 50, tries - 1);
    };
    follow(20);
  });

  Object.assign(app, { pickerFor, idText, hasFocus, pressed, usual, filled });
})(window.snakechain);
