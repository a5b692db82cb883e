package plenum_test

import (
	. "github.com/plenum/plenum"
)
