// A card for each table of a night, four to a page. `data` comes from cards.py.
#import "paper.typ": name, on-paper, soft
#let data = json(bytes(sys.inputs.data))
#show: on-paper.with(data, data.title)

#let card((table, link, code)) = stack(
  spacing: 5mm,
  text(10pt, soft, name(data.title)),
  text(30pt, strong(table)),
  image(bytes(code), width: 58mm, alt: table),
  text(9pt, data.advice),
  text(6pt, soft, name(link)),
)

#for four in data.cards.chunks(4) {
  pagebreak(weak: true)
  grid(
    columns: (1fr, 1fr),
    rows: (1fr, 1fr),
    align: center + horizon,
    inset: 5mm,
    stroke: (paint: luma(150), thickness: 0.4pt, dash: "dashed"),
    ..four.map(card),
  )
}
