// Games and puzzles of the tests' own, since the bundled ones change.

/** Text that would do something, were it taken for HTML. */
export const MARKUP = "<img src=x> <b>R&D</b>";

export const PACK = `(version: 2, puzzles: [
  (
    game: "go", title: "Zoë’s capture", author: "${MARKUP}", collection: "Club night", level: 1,
    position: "........./........./........./........./........./........./..X....../.XOX...../......... b",
    goal: "Capture the white stone", terms: {"goal": "capture", "target": "C2"},
    comment: "White has one way out.", idea: "Count its liberties.",
    marks: [(place: "D1", symbol: Label("A"))],
    lines: [
      (moves: ["C1"], right: true, comment: "That fills the last one."),
      (moves: ["B3", "C1"], right: false, comment: "White runs."),
    ],
  ),
  (
    game: "go", title: "René’s corner", collection: "Club night", level: 1,
    position: "........./........./........./........./........./........./XXXXX..../OOOOX..../...OX.... b",
    goal: "Kill", terms: {"goal": "kill", "target": "A2"},
    lines: [(moves: ["B1"], right: true, comment: "One eye is left.")],
  ),
])`;

/** A save whose one move throws the game away. Only b1-a1 wins. */
export const BLUNDER = `(version: 2, game: "solitaire-chess", start: "4/3P/4/PR1P", moves: ["b1-d1"])`;

/** AS can go up, and 5C onto 6H. */
export const DEAL = [
  "6H 4S QH 3D JD 5C 7C 5S JH 8H 2H QD TD 5H 3S TC 8C 7D 4D 7H QS 7S AD AC 8D KH 3H AS",
  "AH KS 6D JS 4H QC KC 5D 9D JC 2S 9S TH 2D 4C 9C 2C 3C TS 8S 6S 6C KD 9H",
].join(" ");

/** Black can take C3 at C2. */
export const ATARI = "...../..X../.XOX./...../..... b";
