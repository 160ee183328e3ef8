// The board. A turn has two steps: choose a `guess`, which only a word game leaves to the player,
// and then give its `marks`, from the first tile on. A tile that has no mark yet is grey.
const $ = (id) => document.getElementById(id);
const isWordGame = words.size > 0, ALL_GREEN = "+".repeat(data.marks.length), KEY = $("strategy").dataset.key;
const SOURCE = data.proven ? "from the proven strategy" : "from the saved strategy";
let rows, guess, marks, now, movedAt, saved = {};
try { saved = localStorage; } catch { /* A browser may forbid it, and the game is then not kept. */ }

// Hebrew's final forms may be read as the ordinary letters, but are still written at a word's end.
const finalForm = (last) => data.same.find(([a, b]) => b === last && "ךםןףץ".includes(a))?.[0] ?? last;
const faces = new Map(data.faces);
const facesOf = (name) => faces.get(name) ?? [...name.replace(/.$/, finalForm).toUpperCase()];
const label = (name) => (isWordGame ? facesOf(name).join("") : name);
const labels = (left) => polite(left).map((word) => label(word.name)).join(", ");
const allMarks = () => data.marks.map((cycle, i) => marks[i] ?? cycle[0]);

// All text goes in as text, never as HTML.
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const button = (textContent, onclick) => element("button", { textContent, onclick });
const say = (id, ...parts) => $(id).replaceChildren(...parts);
const note = (sentence) => $("note").append(`${sentence}\n`);

// A tile with no mark in `shown` is blank, as it is while a word is typed.
function drawRow(name, shown, disabled) {
  const row = element("div", { className: isWordGame ? "row word" : "row", dir: data.right_to_left ? "rtl" : "ltr" });
  for (const [i, cycle] of data.marks.entries()) {
    const mark = shown[i] ?? "", face = facesOf(name)[i] ?? "", heading = data.headings[i], meaning = data.legend[mark];
    const tile = button(face, () => paint(i, cycle[(cycle.indexOf(mark) + 1) % cycle.length]));
    Object.assign(tile, { disabled, ariaLabel: `${heading}, ${face}: ${meaning ?? "blank"}` });
    Object.assign(tile.dataset, { heading, sign: data.arrows[mark] ?? mark, meaning: isWordGame ? "" : meaning });
    row.appendChild(tile).style.background = data.colours[mark];
  }
  return row;
}

function drawBoard() {
  const caption = (name, feedback) => (isWordGame ? "" : `${name}: ${feedback ?? "solved"}`);
  say("past", ...rows.flatMap((row) => [caption(...row), drawRow(row[0], row[1] ?? ALL_GREEN, true)]));
  say("current", guess ? drawRow(guess, allMarks(), false) : drawRow($("typed").value, "", true));
  saved[KEY] = JSON.stringify([rows, guess, marks]);
}

function paint(i, mark) {
  marks = allMarks().with(i, mark).slice(0, Math.max(marks.length, i + 1));
  drawBoard();
  $("current").querySelectorAll("button")[i].focus();
}

// These two offer what can be chosen now, and return the answers that are left.
function showWords() {
  now = advice(rows, words.get(guess));
  const pick = (kind, word) => button(`${kind}: ${label(word.name)}`, () => move(rows, word.name));
  if (!guess) say("choices", pick("Best", now.guess), pick(data.is_ranked ? "Familiar" : "Could win", now.familiar));
  if (now.isOffList) note("No listed answer fits, so check the colours. If they are right, try the words below.");
  if (!guess) note(`The best guess is ${now.isPlanned ? SOURCE : "worked out here, without proof"}.`);
  if (now.risks) note(`${label(now.guess.name)} risks a loss: no sure win was found among ${labels(now.risks)}.`);
  return now.left;
}

function showTree() {
  const games = gamesAfter(rows), replies = games.flatMap((i) => data.feedback[i][rows.length] ?? []);
  const inOrder = [...new Set(replies)].sort(new Intl.Collator("en", { numeric: true }).compare);
  if (!ALL_GREEN) say("choices", ...inOrder.map((reply) => button(reply, () => play(reply))));
  note(`The guess is ${SOURCE}. In this kind of game the page takes no other.`);
  guess = data.games[games[0]][rows.length];
  return games.map((i) => ({ name: data.games[i].at(-1) }));
}

function move(newRows, newGuess = null, newMarks = []) {
  [rows, guess, marks, $("typed").value] = [newRows, newGuess, newMarks, ""];
  for (const id of ["choices", "note"]) say(id);
  const won = rows.at(-1)?.[1] === null, left = won ? [] : isWordGame ? showWords() : showTree();
  const turn = data.clues.length + rows.length + (won ? 0 : 1), name = won ? rows.at(-1)[0] : guess;
  const late = turn > (data.max_guesses ?? turn) ? ` (past the limit of ${data.max_guesses})` : "";
  say("now", `${won ? "Solved in" : "Guess"} ${turn}${late}: ${name ? label(name) : "type any word here"}`);
  say("left", `${left.length.toLocaleString("en")} left: ${labels(left)}`);
  document.body.className = won ? "won" : !guess ? "typing" : ALL_GREEN ? "marking" : "choosing";
  document.activeElement.blur();
  drawBoard();
  movedAt = performance.now();
}

function enterWord(typed) {
  const word = words.get(data.same.reduce((text, pair) => text.replaceAll(...pair), typed.toLowerCase().normalize()));
  if (now.allowed.includes(word)) move(rows, word.name);
  else if (typed) say("note", word ? `That is illegal in ${data.mode} mode.` : "That is not in the word list.");
}

function play(feedback) {
  const played = [...rows, [guess, feedback]];
  if (isWordGame ? !feedback || positionAfter(played).left.length : gamesAfter(played).length) move(played);
  else say("note", "Nothing in this game gives that feedback. Check this row, or undo an earlier one.");
}

// All green is the win, unless another row of a table has the same values.
function enterMarks(feedback) {
  const couldGet = (reply) => gamesAfter([...rows, [guess, reply]]).length > 0;
  if (feedback === ALL_GREEN && !couldGet(feedback)) return play(null);
  if (feedback !== ALL_GREEN || !couldGet(null)) return play(feedback);
  say("note", `Another row has the very same values. Was ${guess} the answer?`);
  say("choices", button("Yes", () => play(null)), button("No", () => play(feedback)));
}

// A word game steps back from the marks to the guess. Any game reopens its last row to be corrected.
function undo([name, feedback] = []) {
  if (guess && isWordGame) move(rows);
  else move(rows.slice(0, -1), name, [...(feedback ?? "")]);
}

function onKey(event) {
  const mark = [...(data.marks[marks.length] ?? "")].find((m) => data.spellings[m].includes(event.key.toLowerCase()));
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "Enter" && ALL_GREEN && !event.target.matches("a, button:not(.row *)")) $("next").click();
  else if (!guess) return /^(\S|Backspace)$/.test(event.key) && $("typed").focus();
  else if (event.key === "Backspace") drawBoard(marks.pop());
  else if (mark) paint(marks.length, mark);
  else return;
  event.preventDefault();
}

addEventListener("keydown", onKey);
Object.assign($("typed"), { oninput: drawBoard, maxLength: data.words.reduce((n, [w]) => Math.max(n, w.length), 0) });
$("next").onclick = () => (guess ? enterMarks(allMarks().join("")) : enterWord($("typed").value));
$("solved").onclick = () => play(null);
$("undo").onclick = () => undo(rows.at(-1));
$("restart").onclick = () => move([]);
// The second tap of a double tap would land on whatever the first one had put under the finger.
addEventListener("click", (tap) => tap.detail && tap.timeStamp < movedAt + 300 && tap.stopPropagation(), true);
// Inside a report, the page makes its frame as tall as itself.
const fitFrame = () => frameElement?.style.setProperty("height", `${document.body.offsetHeight + 4}px`);
new ResizeObserver(fitFrame).observe(document.body);
move(...JSON.parse(saved[KEY] ?? "[[]]"));
