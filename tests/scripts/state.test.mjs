import assert from "node:assert/strict";
import { test } from "node:test";
import { storage, tab } from "./browser.mjs";

test("a link has the lowest format that holds it, written last", () => {
  const { app, window } = tab();
  app.go({ die: "1,2:3" });
  assert.equal(window.location.hash, "#die=1,2:3&v=1");
  app.go({ finish: "reroll", die: null });
  assert.equal(window.location.hash, "#finish=reroll&v=2");
});

test("old links are read as they were meant, and newer ones not at all", () => {
  assert.deepEqual({ ...tab("players=3&v=1").app.fields() }, {});
  assert.equal(tab("page=players&next=2&v=2").app.fields().page, "play");
  assert.deepEqual({ ...tab("die=d4&v=9").app.fields() }, {});
});

test("a change of game is a step of history, and a change of view is not", () => {
  const { app, steps } = tab();
  app.go({ die: "d4" });
  app.go({ paint: "visits" });
  assert.deepEqual(steps.map(({ hash }) => hash), ["#", "#die=d4&paint=visits&v=1"]);
});

test("steps that the browser ignores are written later", () => {
  const { app, window, steps, wait } = tab();
  app.draft();
  window.history.ignores = true;
  app.go({ die: "d4" });
  app.go({ die: "d8" });
  assert.equal(steps.length, 1);
  window.history.ignores = false;
  wait();
  assert.deepEqual(steps.slice(1).map(({ hash }) => hash), ["#die=d4&v=1", "#die=d8&v=1"]);
});

test("going back saves nothing, and an edit there keeps the later version", () => {
  const { app, open, back, saved } = tab();
  open({ layout: "a0", name: "Alpha" });
  app.go({ layout: "a1" });
  open({ layout: "b0", name: "Beta" });
  app.go({ layout: "b1" });
  back(3);
  assert.deepEqual(saved(), ["Alpha a1", "Beta b1"]);
  app.go({ layout: "a2" });
  assert.deepEqual(saved(), ["Alpha a1", "Alpha a2", "Beta b1"]);
});

test("undo and redo are edits", () => {
  const { app, open, saved } = tab();
  open({ layout: "a0", name: "Alpha" });
  app.go({ layout: "a1" });
  app.drafts.undo();
  assert.deepEqual(saved(), ["Alpha a0"]);
  app.drafts.redo();
  assert.deepEqual(saved(), ["Alpha a1"]);
});

test("two tabs that edit one board both keep their work", () => {
  const shared = storage();
  const [one, two] = [tab("", shared), tab("", shared)];
  one.open({ layout: "a0", name: "Alpha" });
  two.app.resume(two.app.myBoards()[0].value);
  one.app.go({ layout: "a1" });
  two.app.go({ layout: "a2" });
  assert.deepEqual(one.saved(), ["Alpha a1", "Alpha a2"]);
});

test("a saved file restores what is missing, and an unknown entry is left alone", async () => {
  const [here, there] = [tab(), tab()];
  here.open({ layout: "a0", name: "Żaba" });
  await here.app.actions.saveShelf();
  const file = `data:,${Buffer.from(here.window.props.download.data.content).toString("base64")}`;
  there.window.localStorage.setItem("snakechain-board:1", '{"version": 9}');
  there.app.callbacks.restoreShelf(file);
  there.app.callbacks.restoreShelf(file);
  assert.deepEqual(there.saved(), ["Żaba a0"]);
  assert.equal(there.flashes.at(-1), "Restored 0 of 1. Already here: 1.");
  assert.equal(there.window.localStorage.getItem("snakechain-board:1"), '{"version": 9}');
});

test("a tally keeps its table, and the games that were added before Back", () => {
  const { app, back } = tab("tally=3+4&v=3");
  app.go({ players: "2" });
  assert.equal(app.fields().tallied, "board=sixty");
  app.go({ tally: "3 4 5" }, { isStep: true });
  back(2);
  assert.equal(app.fields().tally, "3 4 5");
});
