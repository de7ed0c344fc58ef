import envPaths from 'env-paths'

/** Where the user's own things are kept. */
export function dataFolder(): string {
  return process.env.SHADOWBENCH_DATA || envPaths('shadowbench', { suffix: '' }).data
}
