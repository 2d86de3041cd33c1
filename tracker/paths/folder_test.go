package paths

import "testing"

func TestAFileAddressKeepsItsServer(t *testing.T) {
	for typed, want := range map[string]string{
		"file://server/share/Month%20end": "//server/share/Month end", "file://localhost/srv/books": "/srv/books", "file:///srv/books": "/srv/books",
	} {
		if got := Untype(typed, ""); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
