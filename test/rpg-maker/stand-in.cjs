/**
 * A small battle engine with RPG Maker's names for things, since the real one cannot be kept here. It is a classic
 * script, and old enough for Node 8.
 */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function drawFrom(items, weightOf) {
  let roll = Math.random() * sum(items.map(weightOf));
  return items.find((item) => {
    roll -= weightOf(item);
    return roll < 0;
  });
}

class Battler {
  constructor(data, params) {
    this.data = data;
    this.params = params;
    this._actions = [];
    this._result = {};
    this.recoverAll();
  }
  recoverAll() {
    Object.assign(this, { tp: 0, rec: 1, _states: [], _stateTurns: {} });
    Object.assign(this, { hp: this.mhp, mp: this.mmp });
  }
  traits(code, dataId) {
    const all = [].concat(...[this.data, ...this.states()].map((holder) => holder.traits));
    return all.filter((trait) => trait.code === code && trait.dataId === dataId).map((trait) => trait.value);
  }
  rate(code, dataId) {
    return this.traits(code, dataId).reduce((product, value) => product * value, 1);
  }
  get tgr() {
    return this.rate(23, 0);
  }
  states() {
    return this._states.map((id) => $dataStates[id]);
  }
  addState(id) {
    if (!this.isStateResist(id) && !this.isStateAffected(id)) this._states.push(id);
    this._stateTurns[id] = $dataStates[id].maxTurns;
  }
  gainHp(amount) {
    this.hp = Math.max(0, Math.min(this.hp + Math.round(amount), this.mhp));
  }
  makeActions() {
    const canMove = this.isAlive() && !this.states().some((state) => state.restriction === 4);
    this._actions = upTo(canMove ? 1 + sum(this.traits(61, 0)) : 0).map(() => new Game_Action(this));
  }
}
for (const [index, name] of ["mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"].entries()) {
  Object.defineProperty(Battler.prototype, name, {
    get() {
      return this.params()[index] * this.rate(21, index);
    },
  });
}

/** Defines methods from arrow functions, whose first parameter is the object. */
function shorthand(type, methods) {
  for (const [name, method] of Object.entries(methods)) {
    type.prototype[name] = function (...rest) {
      return method(this, ...rest);
    };
  }
}

shorthand(Battler, {
  name: (it) => it.data.name,
  index: (it) => it.friendsUnit().members().indexOf(it),
  isActor: (it) => it instanceof Game_Actor,
  friendsUnit: (it) => (it.isActor() ? $gameParty : $gameTroop),
  isHidden: (it) => Boolean(it.hidden),
  isAlive: (it) => it.hp > 0 && !it.hidden,
  isDead: (it) => it.hp === 0,
  isConfused: () => false,
  isStateAffected: (it, id) => it._states.includes(id),
  isStateResist: (it, id) => it.traits(14, id).length > 0,
  stateRate: (it, id) => it.rate(13, id),
  elementRate: (it, id) => it.rate(11, id),
  debuffRate: () => 1,
  buff: () => 0,
  attackSkillId: () => 1,
  skillMpCost: (_, skill) => skill.mpCost,
  skillTpCost: () => 0,
  canUse: (it, skill) => Boolean(skill) && skill.mpCost <= it.mp,
  numActions: (it) => it._actions.length,
  action: (it, index) => it._actions[index],
  result: (it) => Object.assign({ isHit: () => true, addedStates: [] }, it._result),
});

class Enemy extends Battler {
  constructor({ enemyId, hidden }) {
    super($dataEnemies[enemyId], () => $dataEnemies[enemyId].params);
    this.hidden = hidden;
  }
  enemy() {
    return this.data;
  }
  makeActions() {
    super.makeActions();
    const holds = ({ conditionType, conditionParam1 }) => conditionType !== 6 || $gameSwitches.value(conditionParam1);
    const patterns = this.data.actions.filter((it) => holds(it) && this.canUse($dataSkills[it.skillId]));
    if (this.numActions() > 0 && patterns.length > 0) this.selectAllActions(patterns);
  }
  selectAllActions(patterns) {
    const zero = Math.max(...patterns.map(({ rating }) => rating)) - 3;
    const kept = patterns.filter(({ rating }) => rating > zero);
    for (const action of this._actions) action.setSkill(this.selectAction(kept, zero).skillId);
  }
  selectAction(patterns, zero) {
    return drawFrom(patterns, ({ rating }) => rating - zero);
  }
}

class Actor extends Battler {
  constructor(id) {
    const growth = { level: 1 };
    super($dataActors[id], () => $dataActors[id].params.map((base) => Math.round(base * (0.5 + growth.level / 10))));
    this.growth = growth;
  }
  makeActions() {
    super.makeActions();
    if (this.isAutoBattle()) this.makeAutoBattleActions();
  }
  makeActionList() {
    const usable = [$dataSkills[1], ...this.skills()].filter((skill) => this.canUse(skill));
    return usable.map((skill) => new Game_Action(this).setSkill(skill.id));
  }
  makeAutoBattleActions() {
    const rated = () => this.makeActionList().map((action) => [action.evaluate() + Math.random() / 100, action]);
    this._actions = this._actions.map(() => rated().sort((a, b) => b[0] - a[0])[0][1]);
  }
}
shorthand(Actor, {
  actor: (it) => it.data,
  skills: (it) => $dataClasses[it.data.classId].learnings.map(({ skillId }) => $dataSkills[skillId]),
  isAutoBattle: () => true,
  changeLevel: (it, level) => Object.assign(it.growth, { level }),
  initSkills() {},
  initEquips() {},
});

const runFormula = new Function("a", "b", "v", "formula", "return eval(formula)");

class Action {
  constructor(subject) {
    this.setSubject(subject);
    this._targetIndex = -1;
  }
  get user() {
    return this.subject();
  }
  makeTargets() {
    const { scope } = this.item();
    const unit = this.isForOpponent() ? this.opponentsUnit() : this.friendsUnit();
    const living = unit.members().filter((member) => member.isAlive());
    if (!this.needsSelection()) return scope === 11 ? [this.user] : scope === 0 ? [] : living;
    const aimed = this._targetIndex < 0 ? drawFrom(living, ({ tgr }) => tgr) : unit.members()[this._targetIndex];
    return living.includes(aimed) ? [aimed] : living.slice(0, 1);
  }
  makeDamageValue(target) {
    const { type, formula, elementId, variance } = this.item().damage;
    const value =
      Math.max(runFormula(this.user, target, $gameVariables._data, formula), 0) * target.elementRate(elementId);
    return Math.round((type === 3 ? -value : value) * (1 + ((Math.random() * 2 - 1) * variance) / 100));
  }
  evaluate() {
    const unit = this.isForOpponent() ? this.opponentsUnit() : this.friendsUnit();
    let best = 0;
    for (const target of unit.members().filter((member) => member.isAlive() && this.item().damage.type > 0)) {
      const amount = this.makeDamageValue(target);
      const value = amount > 0 ? amount / target.hp : Math.min(-amount, target.mhp - target.hp) / target.mhp;
      if (value > best) [best, this._targetIndex] = [value, target.index()];
    }
    return best;
  }
  apply(target) {
    const hpDamage = this.item().damage.type > 0 ? this.makeDamageValue(target) : 0;
    target.gainHp(-hpDamage);
    target._result = { used: true, hpDamage };
    for (const { code, dataId, value1 } of this.item().effects)
      if (code === 21 && Math.random() < value1 * target.stateRate(dataId)) target.addState(dataId);
  }
}
shorthand(Action, {
  setSubject: (it, subject) => Object.assign(it, { _isActor: subject.isActor(), _place: subject.index() }),
  subject: (it) => (it._isActor ? $gameParty : $gameTroop).members()[it._place],
  item: (it) => (it._item ? $dataSkills[it._item.id] : null),
  setSkill: (it, id) => Object.assign(it, { _item: new Game_Item($dataSkills[id]) }),
  setTarget: (it, _targetIndex) => Object.assign(it, { _targetIndex }),
  isForOpponent: (it) => [1, 2].includes(it.item().scope),
  isForDeadFriend: () => false,
  needsSelection: (it) => [1, 7].includes(it.item().scope),
  friendsUnit: (it) => it.user.friendsUnit(),
  opponentsUnit: (it) => (it.user.isActor() ? $gameTroop : $gameParty),
  numRepeats: () => 1,
  itemHit: () => 1,
  itemEva: () => 0,
  itemCri: () => 0,
  itemCnt: () => 0,
  itemMrf: (it, target) => (it.item().hitType === 2 ? sum(target.traits(22, 5)) : 0),
  lukEffectRate: () => 1,
  applyGlobal() {},
});

class Unit {
  constructor() {
    this.list = [];
    this.turns = 0;
  }
}
shorthand(Unit, {
  members: (it) => it.list,
  battleMembers: (it) => it.list,
  turnCount: (it) => it.turns,
  addActor: (it, id) => it.list.push($gameActors.actor(id)),
  makeActions: (it) => it.list.map((member) => member.makeActions()),
  isAllDead: (it) => !it.list.some((member) => member.isAlive()),
});

class Values {
  constructor() {
    this._data = [];
  }
}
shorthand(Values, {
  value: (it, id) => it._data[id] || 0,
  setValue: (it, id, value) => Object.assign(it._data, { [id]: value }),
});

class Interpreter {
  /** Control Switches, and a script. */
  command121([id]) {
    $gameSwitches.setValue(id, true);
  }
  command355([code]) {
    new Function(code)();
  }
}

class BattleLog {
  push(method, text) {
    if (method === "addText") transcript.push(text);
  }
  startAction(subject, action, targets) {
    this.push("addText", `${subject.name()}: ${action.item().name} on ${targets.map((it) => it.name()).join(", ")}`);
  }
}

const everyone = () => [...$gameParty.members(), ...$gameTroop.members()];

Object.assign(window, {
  transcript: [],
  Game_Battler: Battler,
  Game_Enemy: Enemy,
  Game_Actor: Actor,
  Game_Action: Action,
  Game_Item: class {
    constructor(skill) {
      this.id = skill.id;
    }
  },
  Game_Unit: Unit,
  Game_Party: Unit,
  Game_Interpreter: Interpreter,
  Game_Message: class {},
  Window_BattleLog: BattleLog,
  Scene_Battle: class {},
  Scene_Boot: class {
    start() {}
  },
  SceneManager: {},
  Utils: { isOptionValid: (name) => location.search === `?${name}` },
  PluginManager: {
    setup(plugins) {
      this.plugins = plugins;
    },
    parameters(name) {
      return Object.assign({}, ...this.plugins.filter((it) => it.name === name).map((it) => it.parameters));
    },
  },
  DataManager: {
    _databaseFiles: ["Actors", "Classes", "Skills", "Enemies", "Troops", "States", "CommonEvents", "System"].map(
      (table) => ({ name: `$data${table}`, src: `${table}.json` }),
    ),
    loadDatabase() {
      for (const { name, src } of this._databaseFiles) {
        const request = new XMLHttpRequest();
        request.open("GET", `data/${src}`);
        request.onload = () => Object.assign(window, { [name]: JSON.parse(request.responseText) });
        request.send();
      }
    },
    isDatabaseLoaded() {},
    makeEmptyMap() {},
    createGameObjects() {
      const actors = $dataActors.map((data) => data && new Actor(data.id));
      Object.assign(window, { $gameParty: new Unit(), $gameTroop: new Unit(), $gameSystem: {}, $gameTemp: {} });
      Object.assign(window, { $gameVariables: new Values(), $gameSwitches: new Values() });
      window.$gameActors = { actor: (id) => actors[id] };
    },
  },
  BattleManager: {
    setup(troopId) {
      Object.assign(this, { _phase: "start", _troop: $dataTroops[troopId], _logWindow: new BattleLog() });
      Object.assign($gameTroop, { turns: 0, list: this._troop.members.map((member) => new Enemy(member)) });
    },
    startBattle() {
      for (const { list } of this._troop.pages)
        for (const { code, parameters } of list) new Interpreter()[`command${code}`](parameters);
    },
    isInTurn() {
      return this._phase === "turn";
    },
    update() {
      if ($gameParty.isAllDead()) this.processDefeat();
      else if ($gameTroop.isAllDead()) this.processVictory();
      else if (this._phase === "start") this.startInput();
      else if (this._order.length > 0) this.processTurn(this._order.shift());
      else this.endTurn();
    },
    startInput() {
      $gameParty.makeActions();
      $gameTroop.makeActions();
      this.startTurn();
    },
    startTurn() {
      $gameTroop.turns++;
      Object.assign(this, {
        _phase: "turn",
        _order: everyone().sort((a, b) => b.agi - a.agi || a.index() - b.index()),
      });
    },
    processTurn(subject) {
      for (const action of subject._actions.slice()) {
        const targets = subject.isAlive() && subject.canUse(action.item()) && action.makeTargets();
        subject._actions.shift();
        if (!targets) continue;
        subject.mp -= action.item().mpCost;
        action.applyGlobal();
        this._logWindow.startAction(subject, action, targets);
        for (const target of targets) action.apply(target);
      }
    },
    endTurn() {
      for (const battler of everyone().filter((it) => it.isAlive())) {
        battler.gainHp(battler.mhp * sum(battler.traits(22, 7)));
        battler._states = battler._states.filter((id) => --battler._stateTurns[id] > 0);
      }
      this._phase = "start";
    },
    processVictory() {
      this._phase = "won";
    },
    processDefeat() {
      this._phase = "lost";
    },
  },
});
