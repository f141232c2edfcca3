import { useState, type ReactElement } from 'react';
import { MODEL_NAMES } from '../../../project/model.ts';
import { useIsWorking } from '../../session/hooks.ts';
import { useDevice, useDeviceStore, type Speed } from './device-store.ts';
import { MODEL_TITLES } from './model-titles.ts';

function SpeedCell({ speed, isMeasuring }: { speed?: Speed; isMeasuring: boolean }): ReactElement {
  if (typeof speed === 'number') return <td>{Number(speed.toPrecision(2)).toLocaleString('en')}</td>;
  return <td className="muted">{speed ?? (isMeasuring ? '…' : 'Not measured')}</td>;
}

/** Measures and shows the words per second of each built-in model on each backend. */
export function DevicePanel(): ReactElement {
  const device = useDeviceStore();
  const backends = useDevice((state) => state.backends);
  const isMeasuring = useDevice(({ measurement }) => measurement === 'full');
  const isWorking = useIsWorking();
  const [isTableVisible, setIsTableVisible] = useState(false);

  function startMeasurement(): void {
    setIsTableVisible(true);
    void device.measureSpeeds('full');
  }

  return (
    <>
      <div className="row">
        {isMeasuring ? (
          <button onClick={() => device.stopMeasuring()}>Stop measuring</button>
        ) : (
          <button disabled={isWorking} onClick={startMeasurement}>
            Measure this device
          </button>
        )}
        <span className="muted" role="status">
          {isMeasuring ? 'A few seconds for each figure.' : isWorking && 'Not while a job is running.'}
        </span>
      </div>
      {isTableVisible && backends.length > 0 && (
        <>
          <table className="numeric-table" aria-label="Words a second" aria-busy={isMeasuring}>
            <thead>
              <tr>
                <th>Words a second</th>
                {MODEL_NAMES.map((model) => (
                  <th key={model}>{MODEL_TITLES[model]}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {backends.map(({ name, speeds }) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  {MODEL_NAMES.map((model) => (
                    <SpeedCell key={model} speed={speeds[model]} isMeasuring={isMeasuring} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {backends.length === 1 && <p className="muted">This browser offers no GPU through WebGPU.</p>}
        </>
      )}
    </>
  );
}
