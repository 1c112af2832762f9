'use strict';
// Shows the frames that StepFrames.cpp computed. Each frame says where its controls stand and what they read, and
// both are set as it is drawn, so the page never shows a picture with other values than its own.
const lesson = JSON.parse(document.getElementById('lesson').textContent);
const [text, sequel, picture, lines, panel, controls, notice, place, back, next, reset] =
  ['text', 'sequel', 'picture', 'lines', 'panel', 'controls', 'notice', 'place', 'back', 'next', 'reset']
    .map(id => document.getElementById(id));

let stepIndex = 0;
let wanted = null;
let rows = [];
const images = new Map();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function imageOf(piece) {
  if (!images.has(piece)) {
    images.set(piece, new Promise((resolve, reject) => {
      const image = element('img', {onload: () => resolve(image), onerror: reject, src: lesson.pieces[piece]});
    }));
  }
  return images.get(piece);
}

async function canvasOf(plot, [pageWidth, pageHeight]) {
  const [left, top, width, height] = plot.box;
  const parts = await Promise.all(plot.pieces.map(([piece]) => imageOf(piece)));
  const canvas = element('canvas', {width, height});
  plot.pieces.forEach(([, x, y], i) => canvas.getContext('2d').drawImage(parts[i], x, y));
  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-label', plot.title);
  canvas.style.setProperty('--left', `${100 * left / pageWidth}%`);
  canvas.style.setProperty('--top', `${100 * top / pageHeight}%`);
  canvas.style.setProperty('--width', `${100 * width / pageWidth}%`);
  canvas.classList.toggle('tall', height > 1.1 * width);
  return canvas;
}

// A phone shrinks a wide plot until its subtitle cannot be read, and so repeats that as text.
function subtitlesOf(plot) {
  return plot.subtitle ? [element('p', {className: 'subtitle'}, plot.subtitle)] : [];
}

async function showFrame(frame) {
  wanted = frame;
  picture.setAttribute('aria-busy', true);
  const canvases = await Promise.all((frame.panels || []).map(plot => canvasOf(plot, frame.size)));
  if (wanted !== frame)
    return;
  const earlier = [...picture.querySelectorAll('canvas')];
  picture.replaceChildren(...canvases.flatMap((canvas, i) => [canvas, ...subtitlesOf(frame.panels[i])]));
  // Safari frees canvases late, and refuses new ones meanwhile.
  earlier.forEach(canvas => { canvas.width = 0; });
  picture.hidden = !frame.panels;
  if (frame.panels)
    picture.style.setProperty('--shape', frame.size[0] / frame.size[1]);
  picture.style.setProperty('--lines', frame.lines.length);
  lines.replaceChildren(...frame.lines.map(line => element('p', {}, line)));
  rows.forEach(({row, input, output}, i) => {
    const reading = frame.readings[i];
    input.value = frame.at[i];
    input.setAttribute('aria-valuetext', reading);
    output.textContent = !reading ? 'no effect' : input.type === 'range' ? reading : '';
    row.classList.toggle('idle', !reading);
  });
  reset.disabled = frame === lesson.steps[stepIndex].frames[0];
  picture.setAttribute('aria-busy', false);
}

// Not every combination was computed. The nearest that has this stop stands in, and the controls that moved say so.
function moveControl(moved, stop) {
  const step = lesson.steps[stepIndex];
  const distance = frame => frame.at.reduce(
    (sum, at, i) => sum + (i === moved || at === wanted.at[i] ? 0 : 1000 + Math.abs(at - wanted.at[i])), 0);
  const candidates = step.frames.filter(frame => frame.at[moved] === stop);
  if (candidates.length === 0)
    return;
  const frame = candidates.reduce((best, other) => distance(other) < distance(best) ? other : best);
  const others = step.controls.map((_, i) => i).filter(i => i !== moved && frame.at[i] !== wanted.at[i]);
  others.forEach(i => rows[i].row.classList.add('moved'));
  if (others.length > 0) {
    const names = others.map(i => step.controls[i].label).join(' and ');
    notice.textContent = `${names} went back: this page does not hold every combination.`;
  }
  showFrame(frame);
}

function rowOf(control, index) {
  const input = control.choices
    ? element('select', {}, ...control.choices.map((title, value) => element('option', {value}, title)))
    : element('input', {type: 'range', min: 0, max: control.stops - 1});
  input.id = `control-${index}`;
  input.addEventListener('input', () => moveControl(index, Number(input.value)));
  const output = element('output', {});
  const row = element('div', {className: 'control'}, element('label', {htmlFor: input.id}, control.label), output, input);
  row.addEventListener('animationend', () => row.classList.remove('moved'));
  return {row, input, output};
}

function showStep(index) {
  const step = lesson.steps[index];
  if (!step)
    return;
  if (index !== stepIndex)
    images.clear();
  stepIndex = index;
  // The only markup that is ever parsed. lessonHtml() has escaped all but b, i, sub and sup.
  text.innerHTML = step.html;
  place.textContent = `${index + 1} of ${lesson.steps.length}`;
  back.disabled = index === 0;
  next.disabled = index === lesson.steps.length - 1;
  sequel.hidden = !next.disabled;
  notice.textContent = '';
  rows = step.controls.map(rowOf);
  rows.forEach(({input}, i) => { input.value = step.frames[0].at[i]; });
  controls.replaceChildren(...rows.map(({row}) => row));
  panel.hidden = rows.length === 0;
  showFrame(step.frames[0]);
}

back.addEventListener('click', () => showStep(stepIndex - 1));
next.addEventListener('click', () => showStep(stepIndex + 1));
reset.addEventListener('click', () => showStep(stepIndex));

// As in the program, Left and Right always change the step. Up and Down work the control in focus, or else the first.
document.addEventListener('keydown', event => {
  if (event.altKey || event.ctrlKey || event.metaKey)
    return;
  const turn = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  const nudge = {ArrowDown: -1, ArrowUp: 1}[event.key];
  const control = event.shiftKey ? 1 : 0;
  if (turn)
    showStep(stepIndex + turn);
  else if (nudge && rows[control] && !controls.contains(event.target))
    moveControl(control, wanted.at[control] + nudge);
  else
    return;
  event.preventDefault();
});

showStep(0);
