import type { PhoneReport } from '../../core/features/phone/messages.ts'

export const timingOf = (id: string, gpuMs: number, cpuBound = false) => ({
  id,
  readings: Array.from({ length: 6 }, () => ({ gpuMs, cpuMs: 0.1, cpuBound })),
})

export function reportOf(benchmarks: PhoneReport['benchmarks'], cases: PhoneReport['cases']): PhoneReport {
  const capabilities = { maxTextureSize: 4096, depthTextures: true, hardwarePcf: true, etc2: true, astc: false }
  const steady = [10, 10.1, 9.9]
  return {
    device: { name: 'My phone', renderer: 'Mali-G52 MC2', software: false, screen: [1600, 720], capabilities },
    side: 256,
    benchmarks,
    cases,
    reference: { start: steady, calibrated: steady, end: steady },
    seconds: 50,
    pauses: 0,
  }
}
