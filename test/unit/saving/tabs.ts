import 'fake-indexeddb/auto';
import { createStore } from 'idb-keyval';
import { copyOf } from '../../../src/core/map-strings';
import { emptySession } from '../../../src/core/session/session';
import { SessionManager } from '../../../src/ui/saving/session-manager';
import { SessionStore } from '../../../src/ui/saving/session-store';
import { WriteBackups } from '../../../src/ui/saving/write-backups';
import { History } from '../../../src/ui/state/history/history';

let databases = 0;

/** As in `localStorage`, the items are the object's own properties. */
class LocalStorage {
  #limit;

  constructor(limit) {
    this.#limit = limit;
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    if (value.length > this.#limit) throw new DOMException('Full', 'QuotaExceededError');
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** The storage and the tabs of one browser profile. */
export class Browser {
  useStore = createStore(`profile ${databases++}`, 'sessions');
  backups = new WriteBackups(() => this.localStorage);
  tabs = [];

  constructor(localStorageLimit = Infinity) {
    this.localStorage = new LocalStorage(localStorageLimit);
  }

  async openTab() {
    const tab = new Tab(this);
    this.tabs.push(tab);
    await tab.load();
    return tab;
  }

  /** Lets every tab save, and then read its messages. */
  async settle() {
    for (const tab of this.tabs) await tab.manager.saveGradually();
    for (const tab of this.tabs) await tab.readMessages();
  }
}

/** The page without its DOM. Saves and messages happen only when the test asks for them. */
export class Tab {
  time = 0;

  constructor(browser) {
    this.browser = browser;
  }

  async load() {
    const page = { isClosed: false };
    this.page = page;
    this.history = new History(emptySession());
    // A closed page finishes the transactions that it has begun, and runs no more code.
    const useStore = (mode, work) => {
      if (this.failure) throw this.failure;
      if (page.isClosed) return new Promise(() => {});
      return this.browser.useStore(mode, work).then((result) => (page.isClosed ? new Promise(() => {}) : result));
    };
    const host = {
      show: (history) => (this.history = history),
      describe: () => ({ title: 'Session', detail: '' }),
      remember: (state) => (this.state = structuredClone(state)),
      notifyOtherTabs: () => this.browser.tabs.forEach((tab) => tab !== this && (tab.hasMessage = true)),
      onSaveResult: (error) => (this.error = error),
      onDeletedElsewhere: (deletion) => (this.deletedElsewhere = deletion),
    };
    this.manager = new SessionManager(new SessionStore(useStore, this.browser.backups), host, this.history);
    await this.manager.restore(this.state);
  }

  /** With `abortsWrites`, the transactions that the page begins while it closes never run. */
  close({ abortsWrites = false } = {}) {
    this.page.isClosed = abortsWrites;
    const isSafe = this.manager.saveBeforeClosing();
    this.page.isClosed = true;
    return isSafe;
  }

  async reload(options) {
    this.close(options);
    await this.load();
  }

  async readMessages() {
    if (!this.hasMessage) return;
    this.hasMessage = false;
    await this.manager.refresh();
  }

  get session() {
    return this.history.session;
  }

  edit(change) {
    const next = copyOf(this.session);
    change(next);
    return this.history.record(next, (this.time += 10_000));
  }

  move(direction) {
    return this.history.move(direction, copyOf(this.session));
  }
}
