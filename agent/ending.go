package agent

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/sirupsen/logrus"
	"github.com/tidwall/gjson"
)

// Reason is why a turn ended.
type Reason string

// The ways in which a turn ends.
const (
	Finished    Reason = "finished"
	Interrupted Reason = "interrupted"
	TurnLimit   Reason = "turnLimit"
	MoneyLimit  Reason = "moneyLimit"
	Failed      Reason = "failed"
)

// Fault is why Claude could not work.
type Fault string

// The faults that Claude Code reports.
const (
	FaultSignedOut  Fault = "signedOut"
	FaultAccount    Fault = "account"
	FaultUsageLimit Fault = "usageLimit"
	FaultOverloaded Fault = "overloaded"
	FaultOffline    Fault = "offline"
	FaultTooLong    Fault = "tooLong"
	FaultModel      Fault = "model"
	// FaultForgotten says that the conversation to resume has been cleaned up.
	FaultForgotten Fault = "forgotten"
	// FaultRefused is a request that the service calls invalid, and FaultBlocked a message that a hook stopped.
	FaultRefused Fault = "refused"
	FaultBlocked Fault = "blocked"
	// FaultSettings is a mistake in a settings file, whose rules therefore do not hold.
	FaultSettings Fault = "settings"
	FaultOther    Fault = "other"
)

// Ended closes a turn. Another may follow unprompted, when background work finishes.
type Ended struct {
	Reason Reason `json:"reason"`
	Fault  Fault  `json:"fault"`
	// Detail is Claude Code's own account of a failure.
	Detail string  `json:"detail"`
	USD    float64 `json:"usd"`
}

func (Ended) Kind() string { return "ended" }

func (d *decoder) ended(l *line) {
	subtype, terminal := l.Get("subtype").Str, l.Get("terminal_reason").Str
	end := Ended{Reason: Finished, USD: dollars(l.Get("total_cost_usd"))}
	switch {
	case subtype == "error_max_turns":
		end.Reason = TurnLimit
	case subtype == "error_max_budget_usd":
		end.Reason = MoneyLimit
	case strings.HasPrefix(terminal, "aborted_") || terminal == "hook_stopped":
		end.Reason = Interrupted
	case l.Get("prompt_ending.kind").Str == "blocked_by_hook" || l.Get("num_turns").Int() == 0 && strings.Contains(l.Get("result").Str, "blocked by hook"):
		end.Reason, end.Fault, end.Detail = Failed, FaultBlocked, excerpt(cmp.Or(d.blocked, l.Get("result").Str), maxOutput)
	case l.Get("is_error").Bool() || strings.HasPrefix(subtype, "error"):
		end.Reason, end.Fault = Failed, cmp.Or(d.fault, FaultOther)
		end.Detail = excerpt(cmp.Or(l.Get("result").Str, strings.Join(fields(l.Get("errors")), "\n")), maxOutput)
		if terminal == "prompt_too_long" || terminal == "blocking_limit" {
			end.Fault = FaultTooLong
		} else if strings.HasPrefix(end.Detail, "No conversation found") {
			end.Fault = FaultForgotten
		} else if end.Fault == FaultOffline && strings.HasPrefix(end.Detail, "API Error: 400") {
			end.Fault = FaultRefused // An older Claude Code only gives the status here.
		} else if end.Fault == FaultOther {
			logrus.WithFields(logrus.Fields{"subtype": excerpt(subtype, 60), "reason": excerpt(terminal, 60)}).Warn("a turn failed for an unknown reason")
		}
	}
	d.fault, d.blocked, d.openWrites = "", "", 0
	d.emit(end)
}

func faultOf(cause string, status gjson.Result) Fault {
	switch cause {
	case "authentication_failed", "cloud_credential_error":
		return FaultSignedOut
	case "billing_error", "account_on_hold", "verification_required", "oauth_org_not_allowed":
		return FaultAccount
	case "rate_limit":
		return FaultUsageLimit
	case "model_not_found":
		return FaultModel
	case "overloaded":
		return FaultOverloaded
	case "server_error", "unknown":
		if status.Type != gjson.Number {
			return FaultOffline
		}
	}
	if status.Int() >= 500 {
		return FaultOverloaded
	} else if status.Int() == http.StatusBadRequest {
		return FaultRefused
	}
	logrus.WithFields(logrus.Fields{"cause": excerpt(cause, 60), "status": status.Int()}).Warn("Claude Code reported an unknown fault")
	return FaultOther
}
