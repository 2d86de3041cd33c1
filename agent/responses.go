package agent

import (
	"strings"

	"github.com/tidwall/gjson"
)

// response reads the reply to one of our requests, which its shape identifies.
func (d *decoder) response(response gjson.Result) {
	id, reply := response.Get("request_id").Str, response.Get("response")
	if strings.HasPrefix(id, setUpRequest) {
		d.emit(readSetUp(reply))
	} else if strings.HasPrefix(id, surveyRequest) {
		d.emit(readSurvey(reply, field(response, "error")))
	} else if cost := reply.Get("session.total_cost_usd"); cost.Exists() {
		d.emit(Cost{USD: dollars(cost)})
	} else if reply.Get("state.rules").Exists() || strings.HasPrefix(id, rulesRequest) {
		d.emit(readRules(reply.Get("state")))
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

func readAccount(account gjson.Result) Account {
	if provider := field(account, "apiProvider"); provider != "" && provider != "firstParty" {
		return Account{Provider: provider}
	}
	if source := account.Get("apiKeySource").Str; source != "" && source != "none" {
		return Account{APIKey: true}
	}
	return Account{Subscription: field(account, "subscriptionType")}
}
