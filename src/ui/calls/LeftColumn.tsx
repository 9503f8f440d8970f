import { lazy, Show, type JSX } from 'solid-js';
import { Icon } from '../parts/Icon';
import { Tabs } from '../parts/Tabs';
import { provideCommands } from '../state/commands';
import { isEdited } from '../state/edits';
import { overview } from '../state/overview';
import { currentRun } from '../state/session';
import { isUnread, leftView, showLeftView, type LeftView } from './left-view';
import { Sources } from './Sources';

const ConversationView = lazy(() => import('../conversation/ConversationView'));

/** The conversation or the sources, with the switch between them. */
export function LeftColumn(): JSX.Element {
  const hasUnreadSource = (): boolean => currentRun().sources.some((_, index) => isUnread(index));
  provideCommands(() => [
    {
      title: 'Show the source, or the conversation',
      keys: ['v'],
      run: () => showLeftView(leftView() === 'source' ? 'conversation' : 'source'),
    },
  ]);

  return (
    <div class="column left-column">
      <Show when={overview.value()?.hasTurns}>
        <div class="bar">
          <Tabs<LeftView>
            label="View"
            tabs={[
              { id: 'conversation', title: 'Conversation' },
              {
                id: 'source',
                title: 'Source',
                after: [
                  currentRun().sources.some(isEdited) && <small class="muted">edited</small>,
                  hasUnreadSource() && <Icon name="warning" label="not all read" />,
                ],
              },
            ]}
            selected={leftView()}
            onSelect={showLeftView}
          />
        </div>
        <Show when={leftView() === 'conversation'}>
          <ConversationView />
        </Show>
      </Show>
      <Sources isHidden={leftView() !== 'source'} />
    </div>
  );
}
