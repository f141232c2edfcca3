declare module '@litertjs/core/wasm/*.js' {
  const factory: unknown;
  export default factory;
}
