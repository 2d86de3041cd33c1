package backend

import (
	"context"
	"strings"
	"testing"

	"tickmark/tracker/document"
	"tickmark/tracker/document/documenttest"
)

func TestAPDFIsReadOnceForAllOfItsPagesUntilItChanges(t *testing.T) {
	documenttest.ReadsPDF(t)
	d := OpenDocuments(t.TempDir())
	defer d.Close()
	shows := func(file document.File, page int, want string) {
		t.Helper()
		if sight := d.Show(t.Context(), file, page); sight.Failed || sight.JPEG == nil || !strings.Contains(sight.Text, want) {
			t.Errorf("page %d says %q, want %q and a picture", page, sight.Text, want)
		}
	}
	lease := document.File{Name: "lease.pdf", Data: documenttest.PDF("The lease", "Due in 30 days")}
	shows(lease, 1, "The lease")
	shows(lease, 2, "Due in 30 days")

	// No child answers under a context that has ended.
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if sight := d.Show(ended, lease, 3); !strings.Contains(sight.Text, "its last page is 2") {
		t.Errorf("it was read again: %s", sight.Text)
	}

	lease.Data = documenttest.PDF("The lease", "Due in 90 days")
	shows(lease, 2, "Due in 90 days")
}
