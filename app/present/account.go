package present

import (
	"strings"
	"time"

	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/widgets/words"
)

// Cost returns what some work cost, or nothing unless the account is charged for its use.
func Cost(account agent.Account, usd float64) string {
	switch {
	case usd <= 0 || !account.APIKey && account.Provider == "":
		return ""
	case usd < 0.01:
		return words.T("under $0.01")
	}
	return words.T("about $%.2f", usd)
}

// Payer says who pays, if that is known.
func Payer(account agent.Account) string {
	switch {
	case account.Provider != "":
		return words.T("Billed through %s", capitalised(account.Provider))
	case account.APIKey:
		return words.T("Billed to an API key")
	case account.Subscription != "":
		return words.T("%s plan", capitalised(strings.TrimPrefix(account.Subscription, "Claude ")))
	}
	return ""
}

func capitalised(name string) string {
	first := min(len(name), 1)
	return strings.ToUpper(name[:first]) + name[first:]
}

// Resets says when a usage limit is lifted, if that is known.
func Resets(usage agent.Usage, now time.Time) string {
	if !usage.Resets.After(now) {
		return ""
	}
	return words.T("It resets %s at %s.", Day(usage.Resets, now), Clock(usage.Resets))
}

// accountLine says who pays, once Claude Code has been found to work.
func accountLine(ready setup.Readiness) string {
	account := ready.Account
	switch {
	case !ready.Checked || ready.Err != nil || ready.TooOld:
		return ""
	case !ready.SignedIn:
		return words.T("Signed out")
	case account.APIKey || account.Provider != "":
		return Payer(account)
	}
	return Line(words.T("Signed in"), Payer(account))
}
