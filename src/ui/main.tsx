import { render } from 'solid-js/web';
import { App } from './shell/App';

const root = document.getElementById('app')!;
root.replaceChildren();
render(() => <App />, root);
