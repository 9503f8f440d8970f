// Runs in every page before its own scripts, so that ours and the peers' are timed by the same clock and rule.

globalThis.stopwatch = {
  /** Resolves once the page holds the selector. */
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

  /** From the start of `work` until its result is painted, and the longest that the main thread was held. */
  async time(work, { atOnce } = {}) {
    if (!atOnce) await this.painted();
    const start = performance.now();
    let [beat, block] = [start, 0];
    const measureGap = () => ([block, beat] = [Math.max(block, performance.now() - beat), performance.now()]);
    const heart = setInterval(measureGap, 4);
    await work();
    await this.painted();
    measureGap();
    clearInterval(heart);
    return { ms: beat - start, block };
  },

  /** Fills the clipboard now, and returns the paste to make later. */
  preparePaste(text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    return () =>
      document.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  },
};
