package matter

import "github.com/plenum/plenum/internal/archive"

// Keep stores or loads the ledger.
func (l *Ledger) Keep(a *archive.Archive) {
	count := a.Number("count", len(l.Names))
	for line := 0; line < count && a.Err() == nil; line++ {
		name := ""
		if line < len(l.Names) {
			name = l.Names[line]
		}
		if kept := a.Text("name", name); a.Loading && (kept != name || line >= len(l.Names)) {
			l.truncate(line)
			a.Require(int(l.Line(kept)) == line, "two lines of the ledger have one name")
		}
	}
	if a.Loading && a.Require(count > int(LineWork), "the ledger lacks lines") {
		l.truncate(count)
	}
	a.Keep("lines", &l.Lines)
	a.Keep("open", &l.open)
	a.Require(len(l.Lines) == len(l.Names), "the ledger's lines do not match their names")
}

func (l *Ledger) truncate(lines int) {
	for _, name := range l.Names[lines:] {
		delete(l.index, name)
	}
	l.Names, l.Lines = l.Names[:lines], l.Lines[:lines]
}
