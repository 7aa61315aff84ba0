// The layout of a letter. `sheet` is a Sheet from sheets.py, and its strings are only ever shown.
#let sheet = json(bytes(sys.inputs.text))
#let (navy, muted) = (rgb("#12395e"), rgb("#4a5560"))

#set document(title: sheet.title, author: sheet.sender)
#set text(font: "Libertinus Serif", size: 11pt, lang: sheet.language, region: "NO", ligatures: false)
#set par(leading: 0.6em, spacing: 1em)
#set page(paper: "a4", margin: (x: 25mm, top: 18mm, bottom: 22mm), footer: context {
  set text(size: 9pt, fill: muted)
  [#sheet.sender #h(1fr) #sheet.page #counter(page).display("1 / 1", both: true)]
})
#show heading: set text(fill: navy)
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 2): set text(size: 13.5pt)
#show heading.where(level: 3): set text(size: 12pt)
#show heading: set block(above: 1.4em, below: 0.75em)
#show regex("§§? \d+|\b\d{1,3}( \d{3}){1,4}\b"): box
// A word that is wider than the page, such as a pasted link, may break anywhere.
#show regex("\S{45,}"): word => word.text.clusters().map(box).join()

#block(width: 100%, inset: (bottom: 3mm), stroke: (bottom: 0.6pt + navy), grid(
  columns: (1fr, 1fr),
  gutter: 6mm,
  text(size: 17pt, weight: "bold", fill: navy, sheet.sender),
  align(right, text(size: 9.5pt, fill: muted, sheet.letterhead)),
))
#v(10mm)
#grid(
  columns: (1fr, 68mm),
  gutter: 6mm,
  sheet.applicant + "\n" + sheet.address,
  text(size: 10pt, grid(
    columns: 2,
    gutter: 0.65em,
    ..sheet.references.map(((name, value)) => (text(fill: muted, name), value)).flatten(),
  )),
)
#v(10mm)
#heading(level: 1, sheet.title)

#for (at, part) in sheet.parts.enumerate() {
  let next = sheet.parts.at(at + 1, default: part).style
  if part.style == "heading" {
    heading(level: 2, part.text)
  } else if part.style == "subheading" {
    heading(level: 3, part.text)
  } else if part.style == "label" {
    block(sticky: next == "text", below: if next == "text" { 0.6em } else { 1em }, strong(part.text))
  } else if part.style == "strong" {
    par(strong(part.text))
  } else if part.style == "quote" {
    block(breakable: part.text.len() > 600, inset: (left: 4mm, y: 1mm), stroke: (left: 1.2pt + navy), {
      block(sticky: true, below: 0.6em, text(size: 9.5pt, fill: muted, part.source))
      par("«" + part.text + "»")
    })
  } else if part.style == "closing" {
    block(above: 2em, breakable: part.text.len() > 600, part.text)
  } else {
    block(sticky: next == "closing", par(part.text))
  }
}
