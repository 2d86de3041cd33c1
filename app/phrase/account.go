package phrase

import (
	"strings"
	"time"

	"tickmark/agent"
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
