export { Keys } from "../board"; // MOVED
