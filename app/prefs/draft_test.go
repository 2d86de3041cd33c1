package prefs

import (
	"testing"
	"testing/synctest"

	"tickmark/app/backend"
	"tickmark/app/ui"
)

func TestADraftIsReadAsLastTypedThoughTheDiskStalls(t *testing.T) {
	b, err := backend.Open(backend.Config{Data: t.TempDir(), Home: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := b.Close(); err != nil {
			t.Error(err)
		}
	})
	synctest.Test(t, func(t *testing.T) {
		store, stall, read := Open(ui.NewLoop(nil), b.Choices, b.Drafts), make(chan struct{}), make(chan *Draft, 1)
		store.writer.save("something else", func() error {
			<-stall
			return nil
		})
		synctest.Wait()
		store.NewDraft("").Write("Sort the photos")
		go func() { read <- store.Draft("") }()
		synctest.Wait()
		close(stall)
		if got := (<-read).Message().Text; got != "Sort the photos" {
			t.Errorf("the draft is %q", got)
		}
	})
}
