package agent

import (
	"encoding/json"
	"testing"

	"github.com/tidwall/gjson"
)

func FuzzForm(f *testing.F) {
	f.Add(`{"a":{"type":"integer","minimum":1,"maximum":1e999},"b":{"type":"string","format":"date","enum":["x"]}}`, "１２")
	f.Add(`{"a":{"type":"array","items":{"anyOf":[{"const":"x"}]},"default":["x"]},"b":{"type":"number"}}`, "NaN")
	f.Fuzz(func(t *testing.T, properties, answer string) {
		form, _ := readForm("id", gjson.Parse(`{"mcp_server_name":"books","requested_schema":{"properties":`+properties+`}}`))
		// The form goes into the history, and each answer that is taken goes back to the connector.
		all := []any{form}
		for _, question := range form.Questions {
			if value, ok := question.Field.value(answer); ok {
				all = append(all, value)
			}
		}
		if _, err := json.Marshal(all); err != nil {
			t.Error(err)
		}
	})
}
