// What every printed page has in common.
#let soft = luma(80)
#let hairline = 0.4pt + luma(170)

#let on-paper(data, title, body, foot: auto) = {
  set document(title: "10 000 · " + title)
  set text(
    font: ("DejaVu Sans", "Droid Sans Fallback", "Noto Emoji"),
    size: 9pt,
    lang: data.language,
    ligatures: false,
  )
  set page(
    paper: data.paper,
    margin: (x: 16mm, top: 14mm, bottom: 16mm),
    footer: context text(7pt, soft)[
      10 000 · #(if foot == auto { title } else { foot })#sym.lrm #h(1fr)
      #counter(page).display("1 / 1", both: true)
    ],
  )
  show heading: set text(11pt)
  show heading: set block(above: 16pt, below: 8pt)
  body
}

// A long name without spaces must still wrap inside its column.
#let name(words, longest: 11) = words.split(" ").map(word => {
  let letters = word.clusters()
  if letters.len() > longest { letters.map(box).join() } else { word }
}).join(" ")
