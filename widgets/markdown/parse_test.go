package markdown

import (
	"reflect"
	"strings"
	"testing"
)

func plain(text string) []Span     { return []Span{{Text: text}} }
func para(spans ...Span) []Block   { return []Block{Paragraph{spans}} }
func prose(text string) []Block    { return para(Span{Text: text}) }
func aside(text string) Span       { return Span{Text: text, Style: Aside} }
func linked(text, url string) Span { return Span{Text: text, Link: url} }

var examples = map[string][]Block{
	"":                             nil,
	"## Two":                       {Heading{2, plain("Two")}},
	"one\r\ntwo":                   prose("one\ntwo"),
	"***a***~~b~~`\\*&lt;`":        para(Span{Text: "a", Style: Bold | Italic}, Span{Text: "b", Style: Struck}, Span{Text: `\*&lt;`, Style: Mono}),
	`\*a\* &amp; \&amp;`:           prose("*a* & &amp;"),
	"3~5日、10~20万円":                 prose("3~5日、10~20万円"),
	"2*3*4, B2*C2*(1+D2), 2**3**4": prose("2*3*4, B2*C2*(1+D2), 2**3**4"),
	"計**5**円 *2*":                  para(Span{Text: "計"}, Span{Text: "5", Style: Bold}, Span{Text: "円 "}, Span{Text: "2", Style: Italic}),
	"snake_case_name [1]":          prose("snake_case_name [1]"),
	"> a\n\n---":                   {Quote{prose("a")}, Rule{}},
	"3. a\n   - [x] b\n   - [ ] c": {List{Numbered: true, Start: 3, Items: []Item{{Blocks: append(prose("a"),
		List{Items: []Item{{true, true, prose("b")}, {true, false, prose("c")}}})}}}},
	"```go\n\ta\n\nb\n```":        {Code{"go", "\ta\n\nb"}},
	"```\nstill streaming":        {Code{"", "still streaming"}},
	"|a|b|\n|-|-:|\n|c\\|d|":      {Table{[]float32{0, 1}, [][][]Span{{plain("a"), plain("b")}, {plain("c|d"), nil}}}},
	"<script>alert(1)</script>":   prose("<script>alert(1)</script>"),
	"a <!-- hidden --> $(b)":      prose("a <!-- hidden --> $(b)"),
	"see https://a.example/x.":    para(Span{Text: "see "}, linked("https://a.example/x", "https://a.example/x"), Span{Text: "."}),
	"[bank.com](http://b.test)":   para(linked("bank.com", "http://b.test"), aside(" (b.test)")),
	"[r]\n\n[r]: http://b.test":   para(linked("r", "http://b.test"), aside(" (b.test)")),
	"![](http://b.test/a.png)":    para(linked("http://b.test/a.png", "http://b.test/a.png")),
	"[a](file://host/share)":      para(Span{Text: "a"}, aside(" (file://host/share)")),
	"[a](//host/share)":           para(Span{Text: "a"}, aside(" (//host/share)")),
	"[a](May%20report.docx)":      para(linked("a", "May%20report.docx"), aside(" (May report.docx)")),
	"[a](<C:/Docs/5% up.csv>)":    para(linked("a", "C:/Docs/5% up.csv"), aside(" (C:/Docs/5% up.csv)")),
	"at http://localhost:8000.":   para(Span{Text: "at "}, linked("http://localhost:8000", "http://localhost:8000"), Span{Text: "."}),
	"**注意：**元の**「表」**です":          para(Span{Text: "注意：", Style: Bold}, Span{Text: "元の"}, Span{Text: "「表」", Style: Bold}, Span{Text: "です"}),
	`$\frac{r \cdot L}{12}$.`:     prose("(r · L)/12."),
	"$$\nx^2 = \\frac12 b_1\n$$":  prose("x² = (1/2) b₁"),
	`\(\sqrt{a+b}\) \[1\]`:        prose("√(a+b) [1]"),
	`$\unknown{a_b}_c$`:           prose(`$\unknown{a_b}_c$`),
	"$5 to $10, =$A$1*$B$2":       prose("$5 to $10, =$A$1*$B$2"),
	"Café ($$), Grill ($$$)":      prose("Café ($$), Grill ($$$)"),
	"$$ = fair, $$$ = dear":       prose("$$ = fair, $$$ = dear"),
	"So:\n$$a + b$$\nor $$c^2$$.": prose("So:\na + b\nor c²."),
	"> $$\n> a + b\n> $$":         {Quote{prose("a + b")}},
	"[a](javascript&#58;b)":       para(Span{Text: "a"}, aside(" (javascript:b)")),
	"[a](http://a.test@b.test)":   para(Span{Text: "a"}, aside(" (http://a.test@b.test)")),
	"[menu.html](menu.html)":      para(linked("menu.html", "menu.html")),
	"<ftp://b.test> me@b.test":    prose("ftp://b.test me@b.test"),
}

func TestParse(t *testing.T) {
	for source, want := range examples {
		if got := Parse(source); got.Partial || !reflect.DeepEqual(got.Blocks, want) {
			t.Errorf("%q\n got %+v\nwant %+v", source, got, want)
		}
	}
}

func TestALongRealTextKeepsItsFormatting(t *testing.T) {
	section := "## Step\n\nThe **page** at [home](https://a.example) uses `a_b.css` (and *more*).\n\n|a|b|\n|-|-|\n|`1`|2|\n\n"
	doc := Parse(strings.Repeat(section, maxProse/len(section)))
	if last := doc.Blocks[len(doc.Blocks)-3:]; doc.Partial || !reflect.DeepEqual(last, Parse(section).Blocks) {
		t.Errorf("partial is %v, and it ends with %+v", doc.Partial, last)
	}
}

func FuzzParse(f *testing.F) {
	for source := range examples {
		f.Add(source)
	}
	f.Add(strings.Repeat("> - ", 100) + "deep")
	f.Fuzz(func(t *testing.T, source string) { checkBlocks(t, Parse(source).Blocks, 0) })
}

func checkBlocks(t *testing.T, blocks []Block, depth int) {
	t.Helper()
	if depth > maxDepth+1 {
		t.Fatalf("nested %d deep", depth)
	}
	for _, block := range blocks {
		switch b := block.(type) {
		case Paragraph:
			checkSpans(t, b.Spans)
		case Heading:
			checkSpans(t, b.Spans)
		case Quote:
			checkBlocks(t, b.Blocks, depth+1)
		case List:
			for _, item := range b.Items {
				checkBlocks(t, item.Blocks, depth+2)
			}
		case Table:
			if len(b.Rows) == 0 {
				t.Fatal("a table has no header")
			}
			for _, row := range b.Rows {
				for c := range b.Align {
					checkSpans(t, row[c])
				}
			}
		}
	}
}

func checkSpans(t *testing.T, spans []Span) {
	t.Helper()
	for _, span := range spans {
		link := strings.ToLower(span.Link)
		if span.Text == "" || link != "" && !strings.HasPrefix(link, "http://") && !strings.HasPrefix(link, "https://") && FilePath(span.Link) == "" {
			t.Fatalf("bad span %+v", span)
		}
	}
}
