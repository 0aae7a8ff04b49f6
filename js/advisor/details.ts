export { Details } from "./advice"; // MOVED
