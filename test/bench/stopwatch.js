// Runs in every page before its own scripts, so that all tools are timed in the same way.

globalThis.stopwatch = {
  /** Resolves when an element matches the selector. */
  async shows(selector) {
    if (document.querySelector(selector)) return;
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`The page never showed ${selector}`)), 60_000);
      const observer = new MutationObserver(() => document.querySelector(selector) && resolve(observer.disconnect()));
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  },

  /** Resolves after the next frame has been laid out and painted. */
  painted: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),

  /** From the start of `work` until its result is painted, and the longest that the main thread was blocked. */
  async time(work, { atOnce } = {}) {
    if (!atOnce) await this.painted();
    const start = performance.now();
    let [lastTick, block] = [start, 0];
    const measureGap = () => ([block, lastTick] = [Math.max(block, performance.now() - lastTick), performance.now()]);
    const timer = setInterval(measureGap, 4);
    await work();
    await this.painted();
    measureGap();
    clearInterval(timer);
    return { ms: lastTick - start, block };
  },

  /** Fills the clipboard now, and returns the paste to make later. */
  preparePaste(text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    return () =>
      document.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  },
};
