export { Ranking } from "./advice"; // MOVED
