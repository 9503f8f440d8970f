import './styles/theme.css';
import './styles/parts.css';
import './styles/shell.css';
import { render } from 'solid-js/web';
import { App } from './shell/App';

render(() => <App />, document.getElementById('app')!);
