// What to guess next. This file draws nothing; `advice`, at its end, is the way in.
//
// While the player follows the strategy, the move is looked up in its games. Otherwise, in a word
// game, it is the guess that makes the most piles, unless that risks a loss and another of the best
// does not. A position has the answers `left`, the `legal` guesses that may be advised, and the
// `turns` that remain. A row is a guess and its feedback, which is null for the win.

const data = JSON.parse(document.getElementById("strategy").textContent);
// How many guesses are scored in full, tried for this move, and tried for each move after it; and the
// work allowed, which is counted in pairs of words scored, so that advice never depends on the clock.
const PROMISING = 500, SHORTLIST = 20, FOLLOW_UPS = 3, EFFORT = 1e6;
let effortLeft = 0;

// Feedback is a number with two bits a tile, in which green includes yellow's bit.
const encode = (marks) => [...marks].reduce((code, mark, i) => code | ({ "-": 0, "/": 1, "+": 3 }[mark] << 2 * i), 0);
// Tiles are numbered, and BLANK matches none. The rest is scratch space.
const BLANK = 1 + data.words.reduce((most, [, tiles]) => Math.max(most, ...tiles), 0);
const spare = new Int8Array(BLANK + 1), pileSizes = new Int32Array(65521), slots = [];

// A word's facts are numbers for "it has this tile" and "it has this tile here", in up to 15 places.
const factsOf = (tiles) => [...new Set(tiles.flatMap((tile, i) => [16 * tile + 15, 16 * tile + i]))];
// Words come with the most familiar first, and keep that order, so that it settles every tie.
const words = new Map(data.words.map(([name, tiles, rude]) => [name, { name, tiles, rude, facts: factsOf(tiles) }]));
const listed = new Set(data.games.map((guesses) => guesses.at(-1)));
// Offensive words are named only when nothing else is left.
const isPolite = (word) => !word.rude;
const polite = (left) => (left.some(isPolite) ? left.filter(isPolite) : left);

// Wordle's rule, as in scoring.py.
function score(guess, answer) {
  let code = 0;
  for (let i = 0; i < guess.length; i++) spare[guess[i]] = 0;
  for (let i = 0; i < guess.length; i++) if (guess[i] !== answer[i]) spare[answer[i]]++;
  for (let i = 0; i < guess.length; i++) code |= (guess[i] === answer[i] ? 3 : +(spare[guess[i]]-- > 0)) << 2 * i;
  return code;
}

const fitting = (among, guess, code) => among.filter((w) => w !== guess && score(guess.tiles, w.tiles) === code);

// Those of the `guesses` that the mode still allows, once `guess` has got this feedback. In hard
// mode they are the words against which its coloured tiles alone would do at least as well.
function stillLegal(guesses, guess, code) {
  if (data.mode === "normal") return guesses;
  effortLeft -= guesses.length;
  if (data.mode === "consistent") return fitting(guesses, guess, code);
  const hints = guess.tiles.map((tile, i) => ((code >> 2 * i) & 1 ? tile : BLANK));
  return guesses.filter((word) => (score(hints, word.tiles) & code) === code);
}

// The number of piles, and one more if the guess could win. Even piles break a tie. In words of
// over eight tiles two piles may share a slot, which only blurs the count.
function merit(guess, left) {
  let sum = 0, n = left.length;
  for (let i = 0; i < n; i++) slots[i] = score(guess.tiles, left[i].tiles) % 65521;
  for (let i = 0; i < n; i++) sum += pileSizes[slots[i]]++ ? -pileSizes[slots[i]] : n * n;
  for (let i = 0; i < n; i++) pileSizes[slots[i]] = 0;
  return left.includes(guess) ? sum + n * n : sum;
}

// A quick first look, which keeps the guesses whose facts are true of about half of the answers.
// It keeps fewer if the answers are very many.
function promising(guesses, left) {
  const counts = new Int32Array(16 * BLANK), n = left.length;
  for (const answer of left) for (const fact of answer.facts) counts[fact]++;
  const rates = guesses.map(({ facts }) => facts.reduce((sum, fact) => sum + counts[fact] * (n - counts[fact]), 0));
  const least = new Uint32Array(rates).sort().at(-Math.min(PROMISING, EFFORT / 2.5 / n)) ?? 0;
  effortLeft -= 2 * guesses.length;
  return guesses.filter((_, i) => rates[i] >= Math.max(least, 1));
}

// The `n` guesses of most merit.
function best(guesses, left, n) {
  effortLeft -= guesses.length * left.length;
  const rated = guesses.map((guess) => ({ guess, merit: merit(guess, left) }));
  return rated.sort((a, b) => b.merit - a.merit).slice(0, n).map(({ guess }) => guess);
}

// The best of the `n` most familiar guesses that could win, which is quick to find.
const bestBet = ({ left }, n = 100) => best(polite(left).slice(0, Math.min(n, 100)), left, 1)[0];
// The `n` best of all. A guess that cannot win is no use on the last turn, nor when two words are left.
const shortlist = ({ left, legal, turns }, n) =>
  turns === 1 || left.length <= 2 || !left.some(isPolite) ? [] : best(promising(legal, left), left, n);

// A pile that `guess` may leave, from which we find no sure win. Small piles are quickest to settle,
// so they go first, and once the effort is spent the rest get the benefit of the doubt.
function trap({ left, legal, turns }, guess) {
  const codes = new Set(effortLeft < 0 ? [] : left.map((answer) => score(guess.tiles, answer.tiles)));
  const piles = [...codes].map((code) => [fitting(left, guess, code), code]);
  for (const [pile, code] of piles.sort(([a], [b]) => a.length - b.length)) {
    if (pile.length < turns || effortLeft < 0) continue;
    const next = { left: pile, legal: stillLegal(legal, guess, code), turns: turns - 1 };
    const fails = (reply) => trap(next, reply);
    if (turns <= 2 || (fails(bestBet(next)) && shortlist(next, FOLLOW_UPS).every(fails))) return pile;
  }
}

// Those of the strategy's games that begin with these rows, by number.
const gamesAfter = (rows) => [...data.games.keys()].filter((game) =>
  rows.every(([guess, marks], i) => data.games[game][i] === guess && (data.feedback[game][i] ?? null) === marks));

// If no listed answer fits the rows, the answer may be any allowed word that does.
function positionAfter(rows) {
  let fits = [...words.values()], allowed = fits;
  for (const [name, marks] of [...data.clues, ...rows]) {
    fits = fitting(fits, words.get(name), encode(marks));
    allowed = stillLegal(allowed, words.get(name), encode(marks));
  }
  const onList = fits.filter((word) => listed.has(word.name)), isOffList = !onList.length;
  const turns = (data.max_guesses ?? Infinity) - data.clues.length - rows.length;
  return { left: isOffList ? fits : onList, isOffList, allowed, legal: allowed.filter(isPolite), turns };
}

// A word game's position, with the `guess` to play (the player's `chosen` one, or else the best),
// whether that `isPlanned` by the strategy, the pile that it `risks`, and the best `familiar` word,
// which is taken from the more familiar half of those left.
function advice(rows, chosen) {
  const position = positionAfter(rows), { left, turns, isOffList } = position;
  const games = gamesAfter(rows).map((game) => data.games[game].slice(rows.length)), planned = words.get(games[0]?.[0]);
  const known = chosen ?? (planned && (isPolite(planned) || !left.some(isPolite)) ? planned : null);
  // Off the list most words are too obscure to be the answer, so the most familiar is tried first.
  const familiar = bestBet(position, !data.is_ranked ? Infinity : isOffList ? 1 : Math.ceil(left.length / 2));
  const leads = isOffList && data.is_ranked ? [familiar] : [];
  // In normal mode, with six turns in hand or very many answers, no trap is near enough to be found.
  effortLeft = data.mode === "normal" && (turns > 5 || left.length > 1000) ? -1 : EFFORT;
  const [first, ...rest] = known ? [known] : [...leads, ...shortlist(position, SHORTLIST), bestBet(position)];
  const isSure = turns < 1 || (first === planned && games.every((guesses) => guesses.length <= turns));
  const risks = !isSure && trap(position, first), safer = risks && rest.find((word) => !trap(position, word));
  return { ...position, guess: safer || first, isPlanned: known === planned, risks: !safer && risks, familiar };
}
