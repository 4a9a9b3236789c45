/** The most bytes that the module's memory can grow to. The build writes it into the module. */
export const MAX_MEMORY = 512 << 20;

/** WebAssembly never gives memory back, so an instance that has grown past this is dropped. */
export const MAX_KEPT_MEMORY = 192 << 20;
