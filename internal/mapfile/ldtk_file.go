package mapfile

// ldtkProject holds its levels itself, or in several worlds.
type ldtkProject struct {
	ldtkWorld
	Worlds []ldtkWorld
	Defs   *struct{ Layers []ldtkLayerDef }
}

type ldtkWorld struct {
	Identifier  string
	WorldLayout string
	Levels      []ldtkLevel
}

type ldtkLayerDef struct {
	UID           int
	IntGridValues []struct {
		Value      uint32
		Identifier string
		GroupUID   int
	}
	IntGridValuesGroups []struct {
		UID        int
		Identifier string
	}
}

type ldtkLevel struct {
	Identifier                 string
	WorldX, WorldY, WorldDepth int32
	PxWid, PxHei               int32
	ExternalRelPath            string
	LayerInstances             []ldtkLayer // topmost first
}

type ldtkLayer struct {
	Identifier string `json:"__identifier"`
	Type       string `json:"__type"`
	Width      int32  `json:"__cWid"`
	Height     int32  `json:"__cHei"`
	GridSize   int32  `json:"__gridSize"`
	OffsetX    int32  `json:"__pxTotalOffsetX"`
	OffsetY    int32  `json:"__pxTotalOffsetY"`

	LayerDefUID               int
	IntGridCSV                []uint32
	GridTiles, AutoLayerTiles []struct{}
	EntityInstances           []struct {
		Identifier string `json:"__identifier"`
	}
}
