package agent

import "github.com/tidwall/gjson"

// response reads the reply to one of our requests, which its shape identifies.
func (d *decoder) response(reply gjson.Result) {
	if cost := reply.Get("session.total_cost_usd"); cost.Exists() {
		d.emit(Cost{USD: dollars(cost)})
	} else if rules := reply.Get("state.rules"); rules.Exists() {
		d.emit(readRules(rules))
	} else if models := reply.Get("models"); models.Exists() {
		ready := Ready{Version: field(reply, "claude_code_version"), Account: readAccount(reply.Get("account"))}
		for _, model := range models.Array() {
			ready.Models = append(ready.Models, Model{
				Value: field(model, "value"), Name: field(model, "displayName"), Efforts: fields(model.Get("supportedEffortLevels")),
			})
		}
		d.emit(ready)
	}
}

func readRules(list gjson.Result) OwnRules {
	var rules OwnRules
	for _, rule := range list.Array() {
		switch {
		case rule.Get("notInEffect").Bool() || rule.Get("source").Str == "cliArg":
		case rule.Get("behavior").Str == "allow":
			rules.Allow = append(rules.Allow, field(rule, "rule"))
		default:
			rules.Guarded = true
		}
	}
	return rules
}

func readAccount(account gjson.Result) Account {
	if provider := field(account, "apiProvider"); provider != "" && provider != "firstParty" {
		return Account{Provider: provider}
	}
	if source := account.Get("apiKeySource").Str; source != "" && source != "none" {
		return Account{APIKey: true}
	}
	return Account{Subscription: field(account, "subscriptionType")}
}
