// A notice that the server has timed: it shows between two moments, counted from the page's load.

export function showInItsTime(notice) {
  const [from, until] = [notice.dataset.fromMs, notice.dataset.untilMs].map(Number);
  const timer = setInterval(() => {
    const now = performance.now();
    notice.hidden = now < from || now > until;
    if (now > until) clearInterval(timer);
  }, 250);
}
