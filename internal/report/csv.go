package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/plenum/plenum/scenario"
)

// A CSV streams a run's probes in SI units, one row at a time.
type CSV struct {
	out    *csv.Writer
	run    *scenario.Run
	every  int64
	probes []scenario.Probe
	row    []string
}

// NewCSV writes the header and the row of the start. Later rows come every so many ticks, and at the end.
func NewCSV(w io.Writer, run *scenario.Run, every int64) (*CSV, error) {
	c := &CSV{out: csv.NewWriter(w), run: run, every: every}
	header := []string{"time"}
	for _, probe := range run.AppendProbes(nil) {
		header = append(header, spreadsheetText(probe.Name))
	}
	if err := c.out.Write(header); err != nil {
		return nil, err
	}
	return c, c.Record()
}

// isDue reports whether a run is at its start, its end, or a multiple of some ticks into it.
func isDue(run *scenario.Run, every int64) bool {
	first, _ := run.Span()
	return (run.World().Ticks()-first)%every == 0 || run.Done()
}

// Record writes a row if one is due. Call it after every step.
func (c *CSV) Record() error {
	w := c.run.World()
	if !isDue(c.run, c.every) {
		return nil
	}
	c.probes = c.run.AppendProbes(c.probes[:0])
	c.row = append(c.row[:0], strconv.FormatFloat(tidyTime(w.Time()), 'f', -1, 64))
	for _, probe := range c.probes {
		c.row = append(c.row, strconv.FormatFloat(probe.Last, 'g', -1, 64))
	}
	if err := c.out.Write(c.row); err != nil || !c.run.Done() {
		return err
	}
	c.out.Flush()
	return c.out.Error()
}

// spreadsheetText puts an apostrophe before text that a spreadsheet would run as a formula. Spreadsheets in
// many countries split at semicolons, and some at tabs, so a formula could start after those too.
func spreadsheetText(s string) string {
	var text strings.Builder
	cellStart := true
	for _, r := range s {
		if cellStart && strings.ContainsRune("=+-@", r) {
			text.WriteByte('\'')
		}
		cellStart = strings.ContainsRune(";\t\r\n", r) || cellStart && (r == ' ' || r == '"')
		text.WriteRune(r)
	}
	return text.String()
}
