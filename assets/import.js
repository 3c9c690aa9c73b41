// The Import page reads its form again after every change, and uses the board only when asked to.
(function (app) {
  const LARGEST_UPLOAD = 1_400_000; // characters: 1 MB, in base64
  const PAUSE = 350; // milliseconds after the last key
  let form = {}; // what the server is asked to read
  let ticked = []; // the groups that its last answer used
  let file = null; // the last upload's text and name
  let accepts = 0;
  let tickets = 0;
  let accepting = false;
  let timer;

  function read(wait = 0) {
    const ticket = String(++tickets);
    clearTimeout(timer);
    timer = setTimeout(() => app.ask("import", { ...form, ticket, fragment: app.fragment() }), wait);
  }

  app.callbacks.askToRead = (text = "", squares = "", from_zero, distances, parts, clicks = 0) => {
    const [before, edited] = [JSON.stringify(form), text !== form.text];
    // Ticks belong to one text.
    const chosen = edited ? undefined : parts.join() === ticked.join() ? form.parts : parts.join("\n");
    if (!text) file = null;
    form = { text, squares, from_zero, distances, parts: chosen, name: file?.name, game: JSON.stringify(app.gameOf(app.fields())) };
    ticked = parts;
    const pressed = clicks > accepts;
    accepts = clicks;
    if (!pressed && before === JSON.stringify(form)) return;
    accepting = pressed;
    if (text || before !== "{}") read(pressed ? 0 : PAUSE * (edited || JSON.parse(before).squares !== squares));
  };

  app.callbacks.askToDecode = (contents, filename) => {
    if (!contents) return;
    clearTimeout(timer);
    if (contents.length > LARGEST_UPLOAD) app.flash("This file is past the limit of 1 MB.");
    else app.ask("import", { file: contents, filename, ticket: String(++tickets) });
    app.setProps("import-upload", { contents: null }); // so that the same file can be chosen again
  };

  app.callbacks.readingCame = (reply) => {
    if (!app.answered("import", reply) || reply.ticket !== String(tickets)) return;
    if ("text" in reply) {
      // A new file starts afresh: the last one's size and options are not its own.
      file = reply;
      form = { text: null };
      for (const name of ["from_zero", "distances"]) app.setProps(`import-${name}`, { value: false });
      app.setProps("import-squares", { value: "" });
      return void app.setProps("import-text", { value: reply.text });
    }
    ticked = reply.used ?? [];
    app.setProps("import-parts", { value: ticked });
    if (accepting && reply.changes) app.go(reply.changes, { opens: app.drafts.made() });
    accepting = false;
  };

  app.watchers.push(({ newPage }) => {
    if (!newPage) return;
    clearTimeout(timer);
    [form, accepts] = [{}, 0];
  });
})(window.snakechain);
