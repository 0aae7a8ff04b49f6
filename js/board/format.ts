/** A number with a real minus sign. */
export const signed = (points: number) => String(points).replace("-", "−");

export const cards = (count: number) => `${count} ${count === 1 ? "card" : "cards"}`;
