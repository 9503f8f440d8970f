import './styles/theme.css';
import './styles/parts.css';
import './styles/columns.css';
import './styles/lists.css';
import './styles/findings.css';
import './styles/code.css';
import './styles/welcome.css';
import './styles/shell.css';
import { render } from 'solid-js/web';
import { App } from './shell/App';

render(() => <App />, document.getElementById('app')!);
