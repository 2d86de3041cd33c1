package agent

import (
	"cmp"
	"fmt"
	"math"
	"net/mail"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"
)

// Field is what a form wants in one place. The names of its types and formats are JSON Schema's.
type Field struct {
	Name     string `json:"name"`
	Help     string `json:"help"`
	Type     string `json:"type"`
	Format   string `json:"format"`
	Optional bool   `json:"optional"`
	Default  string `json:"default"`
	// Least and Most bound a number, or the length of a text.
	Least *float64 `json:"least"`
	Most  *float64 `json:"most"`
}

// readForm is not ok for a form with a field that is more than a text, a number, a yes or no, or a choice.
func readForm(id string, request gjson.Result) (form Ask, ok bool) {
	form = Ask{ID: id, Call: Call{ID: id}, Connector: field(request, "mcp_server_name"), Text: excerpt(request.Get("message").Str, maxPreview), Link: field(request, "url")}
	required, ok := fields(request.Get("requested_schema.required")), form.Connector != ""
	for name, schema := range request.Get("requested_schema.properties").ForEach {
		f := Field{
			Name: own(name), Help: field(schema, "description"), Type: field(schema, "type"), Format: field(schema, "format"),
			Optional: !slices.Contains(required, name.Str), Default: strings.Join(fields(schema.Get("default")), "\n"),
			Least: bound(either(schema, "minimum", "minLength")), Most: bound(either(schema, "maximum", "maxLength")),
		}
		q := Question{Text: cmp.Or(field(schema, "title"), f.Name), Multiple: f.Type == "array", Options: readOptions(schema), Field: f}
		ok = ok && (slices.Contains([]string{"string", "number", "integer", "boolean"}, f.Type) || q.Multiple && q.Options != nil)
		form.Questions = append(form.Questions, q)
	}
	return form, ok
}

func bound(value gjson.Result) *float64 {
	if value.Type != gjson.Number || math.IsInf(value.Num, 0) {
		return nil
	}
	return &value.Num
}

func readOptions(schema gjson.Result) (options []Option) {
	for _, option := range either(schema, "oneOf", "items.anyOf").Array() {
		options = append(options, Option{Label: own(either(option, "title", "const")), Value: field(option, "const")})
	}
	for i, value := range fields(either(schema, "enum", "items.enum")) {
		options = append(options, Option{Label: cmp.Or(field(schema, fmt.Sprint("enumNames.", i)), value), Value: value})
	}
	return options
}

// Takes reports whether an answer that is not empty fits the field.
func (f Field) Takes(answer string) bool {
	_, ok := f.value(answer)
	return ok
}

func (f Field) value(answer string) (value any, ok bool) {
	within := func(n float64) bool { return (f.Least == nil || n >= *f.Least) && (f.Most == nil || n <= *f.Most) }
	var err error
	switch f.Type {
	case "boolean":
		return answer == "true", true
	case "array":
		return strings.Split(answer, "\n"), true
	case "number", "integer":
		n, err := strconv.ParseFloat(norm.NFKC.String(answer), 64)
		return n, err == nil && within(n) && math.Abs(n) <= math.MaxFloat64 && (f.Type == "number" || n == math.Trunc(n))
	}
	switch f.Format {
	case "email":
		_, err = mail.ParseAddress(answer)
	case "uri":
		_, err = url.ParseRequestURI(answer)
	case "date":
		_, err = time.Parse(time.DateOnly, answer)
	case "date-time":
		var at time.Time
		at, err = time.ParseInLocation("2006-01-02 15:04", answer, time.Local)
		if err == nil {
			return at.Format(time.RFC3339), true
		}
		_, err = time.Parse(time.RFC3339, answer)
	}
	return answer, err == nil && within(float64(utf8.RuneCountInString(answer)))
}

// Retell returns the answers to an ask as the conversation shows them. Those to a form follow their fields' titles.
func (a Ask) Retell(answers []string) string {
	if a.Type() != AskForm {
		return strings.Join(answers, "\n")
	}
	var lines []string
	for i, answer := range answers[:min(len(answers), len(a.Questions))] {
		q := a.Questions[i]
		var labels []string
		for _, option := range q.Options {
			if slices.Contains(strings.Split(answer, "\n"), option.Value) {
				labels = append(labels, option.Label)
			}
		}
		if q.Field.Type == "boolean" {
			answer = map[string]string{"true": "✓", "false": "✗"}[answer]
		}
		if answer != "" {
			lines = append(lines, q.Text+": "+cmp.Or(strings.Join(labels, ", "), answer))
		}
	}
	return strings.Join(lines, "\n")
}

func formReply(form Ask, reply Reply) object {
	if !reply.Allow {
		return object{"action": "decline"}
	}
	content := object{}
	for i, answer := range reply.Answers[:min(len(reply.Answers), len(form.Questions))] {
		if value, ok := form.Questions[i].Field.value(answer); ok && answer != "" {
			content[form.Questions[i].Field.Name] = value
		}
	}
	return object{"action": "accept", "content": content}
}
