package spec

import (
	"github.com/plenum/plenum/internal/form"
)

// Pipe is a thing whose type is a model of pipe.
type Pipe struct {
	form.Spot
	Type        form.Text                      `key:"type" need:"true" suggest:"pipe,insulated_pipe,line,gas_line" doc:"A model of pipe."`
	Path        form.List[form.List[form.Int]] `key:"path" doc:"Its corners, in order: [[x, y], [x, y]]. A line flows that way."`
	Cells       form.List[form.Int]            `key:"cells" doc:"In place of path: one cell, or the two ends of a straight run."`
	Layer       form.Int                       `key:"layer" min:"0" max:"255" doc:"Pipes on different layers cross without meeting. Default 0."`
	From        *Port                          `key:"from" doc:"A tank, a pipe or a cell that its start is joined to, with no loss."`
	To          *Port                          `key:"to" doc:"Likewise for its end."`
	Gas         Gas                            `key:"gas" doc:"In each cell. In a line, a mix with no pressure is a whole packet."`
	Liquid      PipeLiquid                     `key:"liquid" doc:"In each cell. A name, or a mix with no size, fills it."`
	Temperature form.Quantity                  `key:"temperature" unit:"K" above:"0" doc:"Of its wall. Default: that of its contents."`
	PipeFigures
}

// PipeLiquid is a liquid that may be given by its name alone.
type PipeLiquid struct {
	Liquid
	Name form.Text `short:"true" suggest:"water"`
}

// Bridge is a thing of type `bridge`.
type Bridge struct {
	form.Spot
	From Port `key:"from" need:"true" doc:"A pipe or a wire, by name, or {pipe: [x, y]}. The name of a line, a wire or a pipe with a diameter is its end."`
	To   Port `key:"to" need:"true" doc:"Another. Such a name is its start."`
}
