package verify

// A Summary is the results in the form that is printed as JSON.
type Summary struct {
	Passed bool           `json:"passed"`
	Cases  []summaryCase  `json:"cases"`
	Faults []summaryFault `json:"faults"`
}

type summaryCase struct {
	Name      string  `json:"name"`
	Topic     string  `json:"topic"`
	Unit      string  `json:"unit"`
	Expected  float64 `json:"expected"`
	Computed  float64 `json:"computed"`
	Error     float64 `json:"error"`
	Rule      Rule    `json:"rule"`
	Tolerance float64 `json:"tolerance"`
	Verdict   Verdict `json:"verdict"`
}

type summaryFault struct {
	Check string `json:"check"`
	Text  string `json:"text"`
}

// Summarise lists every case and fault.
func Summarise(results []Result) Summary {
	s := Summary{Passed: true, Cases: []summaryCase{}, Faults: []summaryFault{}}
	for _, r := range results {
		s.Passed = s.Passed && r.Passed()
		for _, c := range r.Cases {
			s.Cases = append(s.Cases, summaryCase{
				r.Name + ": " + c.Figure, r.Topic, c.Unit, c.Expected, c.Computed, c.Computed - c.Expected, c.Rule, c.Tolerance, c.Verdict(),
			})
		}
		for _, fault := range r.Faults {
			s.Faults = append(s.Faults, summaryFault{r.Name, fault})
		}
	}
	return s
}
