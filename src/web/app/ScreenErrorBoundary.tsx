import { Component, type ReactNode } from 'react';
import { getErrorMessage } from '../../lib/errors.ts';
import { Messages } from '../ui/Messages.tsx';

interface State {
  errorMessage?: string;
}

/** Catches the rendering errors of a screen, so that the top bar, with undo and export, stays usable. */
export class ScreenErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { errorMessage: getErrorMessage(error) };
  }

  override render(): ReactNode {
    const { errorMessage } = this.state;
    if (errorMessage === undefined) return this.props.children;
    return (
      <>
        <Messages
          severity="error"
          messages={[
            `This screen could not be drawn (${errorMessage}). Undo your last step or go to another screen. Export still works.`,
          ]}
        />
        <div className="row">
          <button onClick={() => this.setState({ errorMessage: undefined })}>Try again</button>
        </div>
      </>
    );
  }
}
