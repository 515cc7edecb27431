// Loaded on demand. Naming what is used lets the bundler leave out the rest of the library.
export { Gunzip, unzipSync } from "fflate";
