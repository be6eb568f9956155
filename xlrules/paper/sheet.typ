// Draws the pages of xlrules.paper.page. Everything comes in as data, so no name is read as markup.
#let data = json(bytes(sys.inputs.data))

#set document(title: data.pages.first().title, date: datetime(year: 2026, month: 1, day: 1))
#set page(
  paper: data.paper,
  margin: (x: 9mm, top: 9mm, bottom: 11mm),
  footer: context if counter(page).final().first() > 1 {
    align(right, counter(page).display("1 / 1", both: true))
  },
)
#set text(font: data.fonts, size: 8.5pt, hyphenate: false, ligatures: false)
#set par(leading: 2.6pt, spacing: 3pt)

// The last word stays with the one before it, even where a name has to wrap.
#let name(words) = {
  let parts = words.split(" ")
  let cut = calc.max(parts.len() - 2, 0)
  if cut > 0 { parts.slice(0, cut).join(" ") + " " }
  box(parts.slice(cut).join(" "))
}

#let piece((kind, words)) = if kind == "Name" {
  text(10pt, weight: "bold", name(words))
} else if kind == "Label" {
  strong(name(words))
} else if kind == "Boxes" {
  text(13pt, font: data.fonts.last(), spacing: 40%, top-edge: 6.5pt, baseline: 0.8pt, words)
} else if words == "\n" {
  linebreak()
} else if kind == "Whole" {
  box(words)
} else if kind == "Bold" {
  if words.contains(" ") { strong(words) } else { box(strong(words)) }
} else { words }

#let words(cell) = cell.pieces.map(piece).join()

#let grid-of(lines) = block(stroke: 0.9pt, spacing: 0pt, table(
  columns: (1fr,) * data.grid,
  inset: (x: 2.5pt, y: 2.7pt),
  stroke: 0.15pt,
  ..lines.flatten().map(cell => table.cell(
    colspan: cell.span,
    align: horizon + if cell.centred { center } else { left },
    words(cell),
  )),
))

#let card(each) = {
  if each.heading != "" {
    block(spacing: 0pt, inset: (top: 2pt, bottom: 3pt), text(10pt, weight: "bold", each.heading))
  }
  grid-of(each.lines)
}

#for (number, part) in data.pages.enumerate() {
  if number > 0 { pagebreak() }
  block(below: 5pt, sticky: true, text(14pt, weight: "bold", part.title))
  for section in part.sections {
    grid(
      columns: 1fr,
      row-gutter: 3.5pt,
      ..if section.header.len() > 0 { (grid.header(grid-of(section.header)),) },
      // Only a card that is taller than a page may break.
      ..section.cards.map(each => grid.cell(breakable: each.lines.len() > 36, card(each))),
    )
    v(2pt)
    for each in section.notes { par(words(each)) }
  }
}
