import { afterEach, expect, it, vi } from 'vitest';
import { flushPromises, openTestSession } from '../../session/session.fixture.ts';
import { startMeasureWorker } from '../../workers/model-client.ts';
import { DeviceStore } from './device-store.ts';

vi.mock('../../workers/model-client.ts', () => ({
  getModelUrl: (model) => model,
  startMeasureWorker: vi.fn(),
}));
vi.mock('../../../nlp/encoder/index.ts', () => ({ getBackendName: (backend) => backend }));

afterEach(() => vi.unstubAllGlobals());

async function openDeviceStore(measureSpeed = async () => 100) {
  const api = { listBackends: async () => ['gpu', 'cpu', 'fallback'], measureSpeed };
  const client = { call: (action) => action(api), close: vi.fn() };
  startMeasureWorker.mockReset().mockReturnValue(client);
  return { device: new DeviceStore(await openTestSession()), client };
}

it('ends a quick measurement at the first backend that works', async () => {
  const { device } = await openDeviceStore(async (_, backend) => {
    if (backend === 'gpu') throw new Error('No adapter.');
    return 100;
  });
  await device.measureSpeeds('quick');
  expect(device.store.getState()).toEqual({
    measurement: undefined,
    backends: [
      { name: 'gpu', speeds: { fast: 'No adapter.' } },
      { name: 'cpu', speeds: { fast: 100 } },
      { name: 'fallback', speeds: {} },
    ],
  });
});

it('discards a speed that arrives after stopMeasuring, and sets no state on further calls', async () => {
  const speed = Promise.withResolvers();
  const { device, client } = await openDeviceStore(() => speed.promise);
  const measurement = device.measureSpeeds('full');
  await flushPromises();
  device.stopMeasuring();
  const stoppedState = device.store.getState();
  speed.resolve(100);
  await measurement;
  device.stopMeasuring();
  expect(stoppedState).toEqual({ backends: [], measurement: undefined });
  expect(device.store.getState()).toBe(stoppedState);
  expect(client.close).toHaveBeenCalledOnce();
});

it('uses localStorage only after loadStoredSpeeds, and then needs no quick measurement', async () => {
  const backends = [{ name: 'cpu', speeds: { fast: 50 } }];
  const storage = {
    getItem: vi.fn(() => JSON.stringify({ state: { backends }, version: 0 })),
    setItem: vi.fn(),
  };
  vi.stubGlobal('localStorage', storage);
  const { device } = await openDeviceStore();
  expect(storage.getItem).not.toHaveBeenCalled();
  device.loadStoredSpeeds();
  device.measureIfUnknown();
  expect(device.store.getState()).toEqual({ backends });
  expect(startMeasureWorker).not.toHaveBeenCalled();
  await device.measureSpeeds('quick');
  const expected = { state: { backends: device.store.getState().backends }, version: 0 };
  expect(storage.setItem).toHaveBeenLastCalledWith('seedbed-device', JSON.stringify(expected));
});
