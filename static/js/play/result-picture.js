// Draws the result as a picture to share. It takes its text from the board on the page.
import { find, findAll } from "../app/dom.js";
import { saveFile } from "../app/files.js";

const WIDTH = 1080;
const MARGIN = 70;
const ROW = 108;
const [GOLD, CREAM, SOFT] = ["#f3c453", "#fffdf8", "#c3dccf"];

/** @param {HTMLElement} page */
export async function sharePicture(page) {
  const words = (/** @type {string} */ selector, root = page) =>
    find(selector, root).textContent.trim();
  const sides = findAll(".sides li", page);
  const awards = findAll("#awards li", page);
  const series = words("#series");
  const awardsAt = 440 + sides.length * ROW;
  const height = awardsAt + (awards.length ? 200 : 0) + (series ? 70 : 0) + 110;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

  /**
   * Draw text. If it is too wide, the font shrinks to fit.
   * @param {string} label
   * @param {[x: number, y: number, room: number]} at
   * @param {[size: number, colour: string, align?: CanvasTextAlign]} style
   */
  function print(label, [x, y, room], [size, colour, align = "center"]) {
    const { fontFamily } = getComputedStyle(page);
    context.font = `700 ${size}px ${fontFamily}`;
    context.font = `700 ${size * Math.min(1, room / context.measureText(label).width)}px ${fontFamily}`;
    Object.assign(context, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    context.fillText(label, x, y);
  }

  const [middle, inner] = [WIDTH / 2, WIDTH - 2 * MARGIN];
  const background = context.createRadialGradient(middle, 0, 0, middle, 0, height);
  background.addColorStop(0, "#2a7355");
  background.addColorStop(1, "#0e2a21");
  context.fillStyle = background;
  context.fillRect(0, 0, WIDTH, height);
  [1, 5, 1, 5, 1].forEach((face, index) => drawDie(context, face, middle + (index - 2) * 124, 130));
  print(words("#status bdi"), [middle, 280, inner], [76, GOLD]);
  print(`${words("#round")} · ${words("#remark")}`, [middle, 360, inner], [32, SOFT]);

  sides.forEach((side, index) => {
    const y = 470 + index * ROW;
    const [colour, under] = [side.dataset.won ? GOLD : CREAM, words("small", side)];
    context.fillStyle = "#0004";
    context.fillRect(MARGIN, y - 48, inner, 96);
    print(words(".place", side), [MARGIN + 50, y, 70], [44, colour]);
    print(words("bdi", side), [MARGIN + 110, under ? y - 15 : y, 560], [48, colour, "left"]);
    print(under, [MARGIN + 110, y + 27, 560], [26, SOFT, "left"]);
    print(words("b", side), [WIDTH - MARGIN - 28, y, 230], [56, colour, "right"]);
  });
  awards.forEach((award, index) => {
    const room = inner / awards.length;
    const x = MARGIN + room * (index + 0.5);
    print(words("small", award), [x, awardsAt + 40, room - 20], [28, SOFT]);
    print(words("bdi", award), [x, awardsAt + 90, room - 20], [42, CREAM]);
    print(words("b", award), [x, awardsAt + 142, room - 20], [38, GOLD]);
  });
  print(series, [middle, height - 140, inner], [34, CREAM]);
  print("10\u00a0000 · Scorekeeper", [middle, height - 56, inner], [26, SOFT]);

  /** @type {Blob} */
  const picture = await new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
  await saveFile(new File([picture], "10000.png", { type: "image/png" }), { forSharing: true });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} face 1 or 5
 * @param {number} x
 * @param {number} y
 */
function drawDie(context, face, x, y) {
  context.save();
  context.translate(x, y);
  context.rotate(face === 1 ? -0.08 : 0.16);
  context.fillStyle = context.strokeStyle = CREAM;
  context.lineWidth = 40;
  context.lineJoin = "round";
  context.strokeRect(-30, -30, 60, 60);
  context.fillRect(-30, -30, 60, 60);
  context.fillStyle = face === 1 ? "#b3261a" : "#20231f";
  for (let pip = 0; pip < face; pip++) {
    context.beginPath();
    context.arc(pip ? 35 : 0, 0, face === 1 ? 14 : 9, 0, 2 * Math.PI);
    context.fill();
    context.rotate(pip ? Math.PI / 2 : Math.PI / 4);
  }
  context.restore();
}
