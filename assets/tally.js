// A tally keeps the game that it was collected under, and the games that were added to it.
// dashboard/state/tallies.py reads its fields.
(function (app) {
  const lengthsIn = ({ tally = "" }) => tally.split(" ").filter(Boolean);

  function settingOf(fields) {
    const keys = [...app.site.gameKeys, ...app.site.tableKeys].filter((key) => key !== "pace");
    return app.query(app.only(keys, { ...fields, board: fields.layout ? null : (fields.board ?? app.site.firstBoard) }));
  }
  const ownSetting = (fields) => fields.tallied ?? settingOf(fields);
  // It is written out only while the page is set to something else.
  const under = (setting, fields) => ({ ...fields, tallied: setting === settingOf(fields) ? null : setting });

  app.withTally = (before, after, changes) => {
    if (!after.tally) return { ...after, tallied: null, added: null };
    return "tallied" in changes ? after : under(ownSetting(before), after);
  };

  // Back does not take games out of the tally.
  app.withLaterGames = (left, arrived) => {
    const [later, earlier] = [lengthsIn(left), lengthsIn(arrived)];
    const hasGrown = later.length > earlier.length && earlier.every((length, index) => length === later[index]);
    if (!hasGrown || (earlier.length && ownSetting(left) !== ownSetting(arrived))) return arrived;
    return under(ownSetting(left), { ...arrived, tally: left.tally, added: left.added });
  };

  // The box holds the visitor's own text for as long as the tally is the one that went with it.
  const tallyNow = () => app.fields().tally ?? "";
  function box() {
    const kept = app.session.get("tally");
    return kept?.tally === tallyNow() ? kept : { tally: tallyNow(), text: tallyNow(), notes: "" };
  }

  Object.assign(app.callbacks, {
    tallyTyped(text) {
      if (text !== box().text) app.session.set("tally", { ...box(), text: text ?? "" });
    },
    showTally: () => [box().text, box().notes],
    tallyCame(read) {
      // A list that keeps most of the games is a correction, and is still of their game.
      const [old, now] = [lengthsIn(app.fields()), new Set(lengthsIn(read))];
      const isCorrection = old.length && 2 * old.filter((length) => now.has(length)).length > old.length;
      app.session.set("tally", read);
      app.go({ tally: read.tally, ...(!isCorrection && { tallied: null, added: null }) }, { isStep: true });
    },
  });

  app.actions.clearTally = () => {
    if (!tallyNow()) app.session.set("tally", null);
    app.go({ tally: null }, { isStep: true });
  };
})(window.snakechain);
