// What `wasm/build` puts in front of offline.js.

declare const VERSION: string;
declare const FILES: string[];
