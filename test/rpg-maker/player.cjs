/** Runs a stand-in project as a player's browser would, with its plugins. It is old enough for Node 8. */
// biome-ignore lint/style/useNodejsImportProtocol: Node 8 has no such prefix.
const vm = require("vm");

/** `files` are texts by path. `before` is a script to run first. */
function launch(files, { seed = 1, isPlaytest = false, before = "" } = {}) {
  const messages = { log: [], error: [] };
  class XMLHttpRequest {
    open(_, path) {
      this.responseText = files[decodeURI(path)];
      this.status = this.responseText === undefined ? 404 : 200;
    }
    send() {
      if (this.onload) this.onload();
    }
  }
  // Plain globals, where Node has them, are several times faster.
  const context = Object.assign(vm.createContext(vm.constants ? vm.constants.DONT_CONTEXTIFY : undefined), {
    XMLHttpRequest,
    console: { log: (line) => messages.log.push(line), error: (line) => messages.error.push(line) },
    location: { search: isPlaytest ? "?test" : "" },
  });
  const run = (code) => vm.runInContext(code, context);
  run(`var window = this, rolls = 0, state = ${seed} * 7919; ${before}`);
  run("Math.random = () => (rolls++, (state = (state * 48271) % 2147483647) / 2147483647)");
  run(files["js/rpg_objects.js"]);
  run(`${files["js/plugins.js"]}; PluginManager.setup($plugins)`);
  for (const { name } of run("$plugins")) run(files[`js/plugins/${name}.js`]);
  run("DataManager.loadDatabase(); new Scene_Boot().start()");

  function begin(troopId, level = 5) {
    run(`DataManager.createGameObjects();
      for (const id of $dataSystem.partyMembers) {
        $gameActors.actor(id).changeLevel(${level});
        $gameActors.actor(id).recoverAll();
        $gameParty.addActor(id);
      }
      BattleManager.setup(${troopId});
      BattleManager.startBattle();`);
  }
  /** Returns "won" or "lost", for the party. */
  function fight(troopId, level) {
    begin(troopId, level);
    return run("while (!/won|lost/.test(BattleManager._phase)) BattleManager.update(); BattleManager._phase");
  }
  return { run, begin, fight, messages };
}

/** All that happens in some battles with every troop. */
function transcriptOf(files, before) {
  const { run, fight, messages } = launch(files, { isPlaytest: true, before });
  const results = [];
  for (let troop = 1; troop < run("$dataTroops.length"); troop++)
    for (let battle = 0; battle < 5; battle++) results.push(fight(troop));
  return JSON.stringify({ results, messages, transcript: run("transcript") });
}

module.exports = { launch, transcriptOf };
