package history

import "testing"

func TestAQueryIsFoundAsTheIndexFindsIt(t *testing.T) {
	for _, try := range [][3]string{
		{"almacen", "El total de Almacén es", "Almacén"}, {"Café", "the cafe\u0301 bill", "cafe\u0301"}, {"team 7", "by team: Team 6, Team 7", "Team 7"},
		{"port", "report, portal", "port"}, {"注意", "ご注意ください", "注意"}, {"report.docx", "a/Report.docx", "Report.docx"}, {"ｐｄｆ", "the PDF", "PDF"},
		{"none", "someone", ""}, {"", "text", ""},
	} {
		if from, to := NewQuery(try[0]).In(try[1]); try[1][from:to] != try[2] {
			t.Errorf("%q in %q is %q, want %q", try[0], try[1], try[1][from:to], try[2])
		}
	}
}
