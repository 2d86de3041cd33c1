package agent

import (
	"strings"

	"github.com/tidwall/gjson"
)

// How much of bulky text an event carries, in bytes.
const (
	maxOutput  = 4 << 10
	maxPreview = 32 << 10
)

// own copies a value out of its line, which a kept substring would hold in memory whole.
func own(value gjson.Result) string {
	return strings.Clone(value.String())
}

func field(object gjson.Result, path string) string {
	return own(object.Get(path))
}

func fields(list gjson.Result) []string {
	var all []string
	for _, item := range list.Array() {
		all = append(all, own(item))
	}
	return all
}

// dollars reads a sum of money. JSON can spell one that is infinite, which could not be stored.
func dollars(value gjson.Result) float64 {
	if usd := value.Float(); usd > 0 && usd < 1e12 {
		return usd
	}
	return 0
}

// excerpt keeps the start and the end of a long text, where commands say what matters.
func excerpt(text string, most int) string {
	if len(text) <= most {
		return strings.Clone(text)
	}
	return strings.ToValidUTF8(text[:most/2]+"\n…\n"+text[len(text)-most/2:], "")
}

// textOf joins the text of a message's content, which may be a string, a block or a list of blocks.
func textOf(content gjson.Result) string {
	if content.Type == gjson.String {
		return content.Str
	}
	var parts []string
	for _, block := range content.Array() {
		if text := block.Get("text"); text.Type == gjson.String {
			parts = append(parts, text.Str)
		}
	}
	return strings.Join(parts, "\n")
}
