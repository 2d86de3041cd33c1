package approval

import (
	"testing"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/command"
)

func TestDecide(t *testing.T) {
	risky := func(risk tracker.Risk, acts ...tracker.Act) Assessment {
		return Assessment{Changes: true, Risk: risk, Acts: acts}
	}
	var (
		read, attachment = Assessment{Contained: true}, Assessment{Contained: true, Invited: true}
		edit, escape     = Assessment{Changes: true, Contained: true}, Assessment{Changes: true, Escapes: true}
		website          = Assessment{Risk: tracker.RiskBeyond}
		program          = risky(tracker.RiskBeyond, tracker.Act{Kind: command.Program, Unknown: true})
		outside          = risky(tracker.RiskOutside, tracker.Act{Kind: command.Write, Outside: true})
		fenced           = Assessment{Changes: true, Covered: true, Fenced: true}
		granted          = Assessment{Changes: true, Covered: true, Consequence: program.Consequence}
		ungranted        = Assessment{Changes: true, Consequence: program.Consequence, Unmet: []Unmet{{Need: tracker.NeedPrograms}}}
		leaving          = Assessment{Changes: true, Exit: true, Consequence: program.Consequence, Unmet: []Unmet{{Need: tracker.NeedExit}}}

		allowing, guarded  = agent.OwnRules{Allow: []string{"Bash"}}, agent.OwnRules{Guarded: true}
		careful, planFirst = Situation{Mode: tracker.AskAlways}, Situation{Mode: tracker.PlanFirst}
		planned            = Situation{Mode: tracker.PlanFirst, PlanApproved: true}

		goesAhead, asks = Decision{Allow: true, OfferAlways: true}, Decision{OfferAlways: true}
		forced, strict  = Decision{Force: true, OfferAlways: true}, Decision{Force: true}
	)
	for name, c := range map[string]struct {
		Situation
		Assessment
		want Decision
	}{
		"a read":                               {Situation{}, read, goesAhead},
		"an edit":                              {Situation{}, edit, goesAhead},
		"a program":                            {Situation{}, program, asks},
		"a program that is remembered":         {Situation{Remembered: true}, program, goesAhead},
		"a website":                            {Situation{}, website, asks},
		"a write outside":                      {Situation{}, outside, forced},
		"a write outside, with allow rules":    {Situation{Rules: allowing}, outside, asks},
		"a link that leads out, with the same": {Situation{Rules: allowing}, escape, forced},
		"a file that is not saved":             {Situation{Remembered: true, Rules: allowing}, risky(tracker.RiskNotSaved), strict},
		"git history":                          {Situation{Remembered: true}, risky(tracker.RiskHistory), strict},
		"no checkpoint":                        {Situation{Remembered: true}, risky(tracker.RiskNoCheckpoint), strict},
		"an edit, where rules ask or deny":     {Situation{Rules: guarded}, edit, asks},
		"an attachment, with the same":         {Situation{Rules: guarded}, attachment, goesAhead},
		"what Claude Code insists on":          {Situation{Insisted: true, Remembered: true}, edit, Decision{}},
		"what it wants no rule for":            {Situation{NoAlways: true}, program, Decision{}},
		"a read, asking before every change":   {careful, read, goesAhead},
		"an edit, asking before every change":  {careful, edit, strict},
		"an edit before the plan":              {planFirst, edit, strict},
		"a website before the plan":            {planFirst, website, asks},
		"an edit after the plan":               {planned, edit, goesAhead},
		"a program after the plan":             {planned, program, forced},
		"an edit while Claude plans by itself": {Situation{Planning: true}, edit, asks},

		"a fenced program":                    {Situation{}, fenced, Decision{Pass: true, Allow: true}},
		"one after the plan":                  {planned, fenced, Decision{Pass: true, Allow: true}},
		"one before the plan":                 {planFirst, fenced, strict},
		"one while Claude plans by itself":    {Situation{Planning: true}, fenced, Decision{}},
		"one that a safety check stops":       {Situation{Insisted: true, Cautious: true}, fenced, Decision{Pass: true, Allow: true}},
		"one that a rule stops":               {Situation{Insisted: true, Rules: guarded}, fenced, Decision{Pass: true}},
		"a program that the job may run":      {Situation{}, granted, Decision{Pass: true, Allow: true}},
		"the same, stopped by a safety check": {Situation{Insisted: true, Cautious: true}, granted, Decision{Pass: true}},
		"the first with no fence":             {Situation{}, ungranted, Decision{Ask: &ungranted.Unmet[0], OfferAlways: true}},
		"leaving the fence, with allow rules": {Situation{Rules: allowing}, leaving, Decision{Force: true, Ask: &leaving.Unmet[0], OfferAlways: true}},
	} {
		if got := Decide(c.Situation, c.Assessment); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
