package desktop

import (
	"testing"

	"github.com/adrg/xdg"
)

func TestOpeningAtSignInIsSwitchedOnAndOff(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if xdg.Reload(); OpensAtSignIn() {
		t.Skip("it would switch off the person's own")
	}
	for _, on := range []bool{true, true, false, false} {
		if err := OpenAtSignIn(on); err != nil || OpensAtSignIn() != on {
			t.Fatalf("setting it to %t: %v", on, err)
		}
	}
}
