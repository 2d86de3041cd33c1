package supervisor_test

import (
	"os"
	"strings"
	"testing"

	pinned "tickmark/agent/python"
	"tickmark/agent/python/pythontest"
	"tickmark/tracker"
)

const makeDocuments = `import concurrent.futures, os, sys
import docx, matplotlib.pyplot as plot, pandas, pdfplumber, pptx, pypdf
from reportlab.pdfgen.canvas import Canvas
if __name__ == "__main__":
    with concurrent.futures.ProcessPoolExecutor(2) as pool:
        pandas.DataFrame({"n": list(pool.map(abs, [-1, -2]))}).to_excel("a.xlsx")
    docx.Document().save("a.docx")
    pptx.Presentation().save("a.pptx")
    plot.plot([1, 2])
    plot.savefig("chart.png")
    page = Canvas("a.pdf")
    page.drawString(9, 9, "Total")
    page.save()
    pdfplumber.open("a.pdf").pages[0].to_image().save("page.png")
    assert pypdf.PdfReader("a.pdf").pages[0].extract_text().strip() == "Total"
    assert not os.access(sys.prefix, os.W_OK)`

// This one downloads the pinned packages from conda-forge.
func TestABareComputerMakesDocumentsAfterOneDownload(t *testing.T) {
	s := newStory(t, nil, needsLinux, func(s *story) {
		mock := pythontest.Serve(s.TB)
		s.config.Python = pinned.Official()
		s.config.Python.Micromamba, s.config.Python.Sum = mock.Micromamba, mock.Sum
		s.WithoutPython()
		for _, variable := range os.Environ() {
			if name, value, _ := strings.Cut(variable, "="); name == "SSL_CERT_FILE" || name == "CURL_CA_BUNDLE" {
				s.Rig.Setenv(name, value)
			}
		}
	})
	s.start(shell("cat > \"$TMPDIR/make.py\" << 'EOF'\n" + makeDocuments + "\nEOF\npython3 \"$TMPDIR/make.py\" && touch sound"))
	s.needs(tracker.NeedPython)
	s.allow()
	s.lists(s.ends(tracker.Done).All, "added a.docx", "added a.pdf", "added a.pptx", "added a.xlsx", "added chart.png", "added page.png", "added sound")
}
