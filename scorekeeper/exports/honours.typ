// The top of a game's sheet: the podium, the awards, and the places of everyone else.
#import "paper.typ": fitted, gap, gold, hairline, panel, soft
#import "people.typ": badge, named, podium

#let medal(person, size) = box(width: size, height: 1.35 * size, {
  let corners = ((0, 0), (3.6, 0), (3.6, 8.5), (1.8, 7), (0, 8.5))
  let tail = polygon(fill: gold, ..corners.map(((x, y)) => (x * size / 10, y * size / 10)))
  for turn in (-1, 1) {
    place(dx: (0.32 - 0.22 * turn) * size, dy: 0.5 * size, rotate(turn * 14deg, tail))
  }
  place(badge(person, size))
})

#let award(one, width, zoom) = grid(
  columns: (auto, 1fr),
  column-gutter: 8pt,
  align: horizon,
  medal(one, 19pt * zoom),
  stack(
    spacing: 4.5pt * zoom,
    text(8pt * zoom, soft, one.title),
    {
      set text(10pt * calc.min(zoom, 1.1), weight: 800)
      context {
        let line = width - 19pt * zoom - 14pt
        let figure = text(rgb(one.colour), fitted(one.figure, 0.62 * line, least: 0.5))
        let room = line - measure(figure).width
        grid(columns: (1fr, auto), column-gutter: 6pt, fitted(one.name, room), figure)
      }
    },
  ),
)

#let others(people, width, zoom) = {
  let count = calc.ceil(people.len() / calc.ceil(people.len() / calc.floor(4 / zoom)))
  let column = calc.min(width / count, 175pt * zoom)
  set text(9pt * zoom)
  align(center, grid(
    columns: (column,) * count,
    row-gutter: 4pt * zoom,
    align: horizon + if people.len() > count { left } else { center },
    ..people.map(person => grid(
      columns: (15pt * zoom, auto, auto),
      column-gutter: 4pt * zoom,
      align: right + horizon,
      text(soft, strong(person.place)),
      named(person, column - 60pt * zoom, size: 12pt * zoom),
      person.figure,
    )),
  ))
}

// It needs a context.
#let honours(standings, awards, width, zoom) = {
  // A fourth player gets a step too, rather than a line to themselves.
  let steps = if standings.len() > 4 { standings.slice(0, 3) } else { standings }
  let awards-width = 0.38 * width
  let podium-width = if awards.len() > 0 { width - awards-width - gap } else { width }
  let drawn = podium(steps, podium-width - 16pt, zoom: zoom)
  let award-zoom = calc.max(0.9, calc.min(zoom, 1.15))
  let drawn-awards = awards.map(one => award(one, awards-width - 20pt, award-zoom))
  let each = drawn-awards.map(one => measure(one, width: awards-width - 20pt).height + 6pt)
  let height = calc.max(measure(drawn).height + 7pt, awards.len() * calc.max(0pt, ..each))
  block(stack(
    dir: ltr,
    spacing: gap,
    panel(width: podium-width, height: height, inset: (x: 8pt), align(bottom, drawn)),
    ..if awards.len() > 0 {
      (panel(width: awards-width, height: height, inset: (x: 10pt), grid(
        columns: 1fr,
        rows: (height / awards.len(),) * awards.len(),
        align: horizon,
        stroke: (x, y) => (top: if y > 0 { hairline }),
        ..drawn-awards,
      )),)
    },
  ))
  if standings.len() > steps.len() {
    block(others(standings.slice(steps.len()), width, calc.max(1, zoom - 0.3)))
  }
}
