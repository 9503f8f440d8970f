import { notify } from '../state/toasts';

/** Copies text. Over plain HTTP the Clipboard API is not available, so it uses `execCommand` there. */
export async function copyText(text: string, what: string): Promise<void> {
  if (window.isSecureContext) await navigator.clipboard.writeText(text);
  else {
    const onCopy = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener('copy', onCopy, true);
    const isCopied = document.execCommand('copy');
    window.removeEventListener('copy', onCopy, true);
    if (!isCopied) throw new Error('The browser did not allow copying.');
  }
  notify({ text: `Copied ${what}.` });
}

export function download(name: string, content: string | Blob): void {
  const type = (content instanceof Blob && content.type) || 'application/json';
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
