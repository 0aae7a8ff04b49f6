export { countCell as tally } from "../board"; // MOVED
