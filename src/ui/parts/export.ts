import { notify } from '../state/toasts';

/** Copies text. A page served over plain HTTP has no async clipboard, so there the copy command does it. */
export async function copyText(text: string, what: string): Promise<void> {
  if (window.isSecureContext) await navigator.clipboard.writeText(text);
  else {
    const supply = (event: ClipboardEvent): void => {
      event.clipboardData!.setData('text/plain', text);
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener('copy', supply, true);
    const isCopied = document.execCommand('copy');
    window.removeEventListener('copy', supply, true);
    if (!isCopied) throw new Error('The browser refused to copy.');
  }
  notify({ text: `Copied ${what}.` });
}

export function download(name: string, content: string | Blob): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
