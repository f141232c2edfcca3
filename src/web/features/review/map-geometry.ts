export interface Point {
  x: number;
  y: number;
}

/** SVG path data for markers about 12 units wide, centered on the origin, so that types differ in more than color. */
const MARKER_PATHS = [
  'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  'M-4.5-4.5h9v9h-9z',
  'M0-6L6 4.5H-6z',
  'M0-6.5L6.5 0 0 6.5-6.5 0z',
  'M0 6L6-4.5H-6z',
  'M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z',
  'M0-7L2-2.4 6.7-2.2 3 1.1 4.1 5.9 0 3.2-4.1 5.9-3 1.1-6.7-2.2-2-2.4z',
  'M-4.5-6L6 0-4.5 6z',
  'M4.5-6L-6 0 4.5 6z',
  'M-6.5-3h13v6h-13z',
  'M-3-6.5h6v13h-6z',
  'M-5-6h10L-5 6h10z',
];

/** The estimated bounding box of a label, in viewBox units. It starts `offset` to the right of its point. */
const LABEL = { offset: 7, padding: 3, characterWidth: 6 };
/** The minimum vertical distance from a label to another label and to an obstacle, in viewBox units. */
const MIN_GAP = { label: 13, obstacle: 8 };

export function getMarkerPath(typeIndex: number): string {
  return MARKER_PATHS[typeIndex % MARKER_PATHS.length];
}

export function computeDistance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Uses the even-odd rule. */
export function isInsidePolygon({ x, y }: Point, vertices: readonly Point[]): boolean {
  return vertices.reduce((isInside, a, i) => {
    const b = vertices.at(i - 1)!;
    const crossesEdge = a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
    return crossesEdge ? !isInside : isInside;
  }, false);
}

/**
 * Returns the nearest of `points` in the half-plane that the unit vector `direction` faces from `origin`. A point
 * perpendicular to `direction` counts as three times as far as one along it.
 */
export function findNearestInDirection<P extends Point>(
  points: readonly P[],
  origin: Point,
  direction: Point,
): P | undefined {
  const computeProjection = ({ x, y }: Point): number =>
    (x - origin.x) * direction.x + (y - origin.y) * direction.y;
  const computeCost = (point: Point): number =>
    3 * computeDistance(point, origin) - 2 * computeProjection(point);
  return points
    .filter((point) => computeProjection(point) > 0)
    .sort((a, b) => computeCost(a) - computeCost(b))[0];
}

/**
 * Greedy label placement over `points`, which are in descending priority. Returns the points whose label ends within
 * `plotWidth`, and overlaps neither an earlier label nor one of `obstacles`.
 */
export function selectLabeledPoints<P extends Point & { term: string }>(
  points: readonly P[],
  obstacles: readonly Point[],
  plotWidth: number,
): P[] {
  const boxes: (Point & { right: number })[] = [];
  return points.filter(({ x, y, term }) => {
    const box = {
      x: x + LABEL.offset,
      y,
      right: x + (LABEL.offset + LABEL.padding) + LABEL.characterWidth * term.length,
    };
    const overlaps = (other: Point, otherRight: number, minGap: number): boolean =>
      Math.abs(other.y - y) < minGap && other.x < box.right && otherRight > box.x;
    if (
      box.right > plotWidth ||
      boxes.some((otherBox) => overlaps(otherBox, otherBox.right, MIN_GAP.label)) ||
      obstacles.some((obstacle) => overlaps(obstacle, obstacle.x, MIN_GAP.obstacle))
    )
      return false;
    boxes.push(box);
    return true;
  });
}
