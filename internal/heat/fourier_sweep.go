package heat

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/kernel"
)

// fourierBand is one thread's kernel arguments and row buffers.
type fourierBand struct {
	kernel.Fourier
	runs []runKind // of the strip
}

// runKind says whether a run has groups, and whether a floor conducts in it or into it.
type runKind struct{ grouped, floors bool }

// standardAir is the J/(m³·K) of the air for which a film coefficient is given.
// A film's coefficient goes with the square root of this, as in laminar convection.
const standardAir = 867.5

func (f *fourier) prepareBands() {
	g := f.g
	if want := g.BandsFor(f.workers.Threads); len(f.bands) != want {
		f.bands = make([]fourierBand, want)
		for b := range f.bands {
			f.bands[b].allocate(f)
		}
	}
	for b := range f.bands {
		f.bands[b].Gases = appendGases(f.bands[b].Gases[:0], g)
	}
}

func (b *fourierBand) allocate(f *fourier) {
	g, r := f.g, &f.resist
	rows := grid.NewRows(g, 21)
	state := func() kernel.FourierRow {
		return kernel.FourierRow{Body: rows.Next(), Solid: rows.Next(), Swing: rows.Next(), Felt: rows.Next(), Film: rows.Next()}
	}
	b.runs = make([]runKind, g.ChunksX)
	standardSwing := kernel.GasPaths * g.Joule / (standardAir * g.CellVolume())
	b.Fourier = kernel.Fourier{
		GasEnergy: g.Energy, SolidEnergy: g.SolidEnergy, SolidWarming: g.SolidWarming,
		BodyEast: r.body[grid.East], BodySouth: r.body[grid.South],
		SolidEast: r.solid[grid.East], SolidSouth: r.solid[grid.South], Floor: r.floor,
		GroupMoles: rows.Next(), GroupCapacity: rows.Next(), GroupEnergy: rows.Next(),
		PaceEast: rows.Next(), PaceSouth: rows.Next(), PaceWithin: rows.Next(),
		Here: state(), Next: state(), BodyCarry: rows.Next(), SolidCarry: rows.Next(), Flow: rows.Next(), Change: rows.Next(), Thinnest: rows.Next(),
		Trace: g.Trace, FloorFilm: g.FaceArea(grid.East) / g.FaceArea(grid.Up),
		Film: g.Joule / (f.Film * g.FaceArea(grid.East)) / math.Sqrt(standardSwing),
	}
}

func (f *fourier) copySeams(n int) {
	g, band, a := f.g, &f.sweep.Bands[n], &f.bands[n]
	for _, gas := range a.Gases {
		grid.CopySeams(g, band, gas.Plane)
	}
	for _, plane := range [...][]float64{a.GasEnergy, a.SolidEnergy, a.SolidWarming} {
		grid.CopySeams(g, band, plane)
	}
	for _, plane := range [...][]float32{a.BodySouth, a.SolidSouth, a.Floor} {
		grid.CopySeams(g, band, plane)
	}
}

func (f *fourier) conductBand(n int) {
	kernels, b := &f.g.Kernels, &f.bands[n]
	a := &b.Fourier
	// With a margin, the film of a gas that isThin.
	thinFilm := 0.99 * a.Film * math.Sqrt(kernel.GasPaths*f.g.Joule/(thinGas*standardAir*f.g.CellVolume()))
	clear(a.BodyCarry)
	clear(a.SolidCarry)
	const last = grid.ChunkSize - 1
	f.sweep.Bands[n].Rows(f.g, func(row grid.Row) {
		for n, run := range row.Runs {
			if row.Y <= 1 || row.Y == last || b.runs[n].grouped {
				b.runs[n] = b.prepareRow(f, &row, run)
			}
			switch {
			case row.Y < 0:
				kernels.FourierGauge(a, row.Span(run))
			case b.runs[n].floors:
				kernels.FourierConduct(a, row.Span(run))
			default:
				kernels.FourierBodies(a, row.Span(run))
			}
			if row.Y == last && !row.IsCopy {
				for col := run.Col; col < run.Col+run.Len; col += grid.ChunkSize {
					info := &f.chunks[row.First+col/grid.ChunkSize]
					info.flow, info.change = max(info.flow, greatest(a.Flow, col)), max(info.change, greatest(a.Change, col))
					info.hasVacuum = greatest(a.Thinnest, col) >= thinFilm
				}
			}
		}
		a.Here, a.Next = a.Next, a.Here
	})
}

// prepareRow fills the row buffers that the kernel only reads.
func (b *fourierBand) prepareRow(f *fourier, row *grid.Row, run grid.Run) (kind runKind) {
	const last = grid.ChunkSize - 1
	for col := run.Col; col < run.Col+run.Len; col += grid.ChunkSize {
		info := &f.chunks[row.First+col/grid.ChunkSize]
		kind.grouped = kind.grouped || info.grouped
		kind.floors = kind.floors || info.floors || row.Y == 0 && !isZero(b.SolidCarry[col:][:grid.ChunkSize])
		switch row.Y {
		case -1:
			for x := col; x <= col+last; x++ {
				b.PaceEast[x], b.PaceSouth[x], b.PaceWithin[x] = info.pace[within], info.pace[within], info.pace[within]
				b.Flow[x], b.Change[x], b.Thinnest[x] = 0, 0, 0
			}
			b.PaceEast[col+last] = info.pace[grid.East]
		case last:
			fill(b.PaceSouth[col:][:grid.ChunkSize], info.pace[grid.South])
		}
		if info.grouped || row.Y < 0 || row.Y == last {
			f.g.ReadGroups(row.TrueBelow+col, b.GroupMoles[col:][:grid.ChunkSize], b.GroupCapacity[col:], b.GroupEnergy[col:])
		}
	}
	return kind
}
