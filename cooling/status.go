package cooling

// Status is a unit as its last step left it.
type Status struct {
	Temperature float64 // K of the body
	Overheated  bool    // it is at [Def.Overheat] or above; it keeps working
	Trouble     Trouble // why it cannot cool as the regulator asks; 0 short of full output
	Output      float64 // that the regulator calls for, from 0 to 1
	Flow        float64 // m³/s of coolant
	Airflow     float64 // m³/s from all the fans
}

// Status reports the unit's temperature and the state of its cooling.
func (u *Unit) Status() Status {
	return Status{
		Temperature: u.body.temperature, Overheated: u.body.temperature >= u.regulator.overheat,
		Trouble: u.trouble, Output: u.regulator.output, Flow: u.flow(), Airflow: u.airflow(),
	}
}
