package mapfile

// Template is what a map of Oxygen Not Included has besides its tiles. Figures are SI, and cells are places in Map.Cells.
type Template struct {
	Elements  []Element // ascending by cell
	Conduits  []Conduit
	Links     []Link
	Buildings []Building
}

// Phase is the state of an element.
type Phase uint8

// The phases.
const (
	Solid Phase = iota + 1
	Liquid
	Gaseous
)

// Element is what fills one cell. It is kept out of the palette, as no two cells are alike.
type Element struct {
	Cell              int
	Name              string
	Phase             Phase
	Mass, Temperature float64
	Insulated         bool
}

// Conduit is one cell of line.
type Conduit struct {
	Port
	Model, Material string
	Temperature     float64 // of its wall
	Holds           Element // a whole packet of this, if it has a Name
}

// Port is where a building takes or gives matter. The zero value is nowhere.
type Port struct {
	Cell   int
	Phase  Phase
	InLine bool // in the conduit for that phase, and not in the cell itself
}

// Link is a way that packets take, between places in Template.Conduits.
type Link struct {
	From, To int
	Bridge   bool
}

// Building is a device. Figures that are zero are those of its model.
type Building struct {
	Model, Name string
	Cell        int // its top left
	From, To    Port
	Figures

	Material        string // if it has a body
	Width, Height   int
	BodyTemperature float64
	OverheatBonus   float64 // K that its material adds to its limit
	RunsAbove       float64 // K of the packet at its inlet; 0 for always
}

// Figures size a building.
type Figures struct {
	MassRate, TargetMass, Power float64
	Gives                       string
	Temperature, Period, Duty   float64
}
