package toolkit

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"

	"tickmark/widgets/words"

	"fyne.io/fyne/v2/lang"
)

func sample() string {
	return strings.Join([]string{
		words.N("%d file", "%d files", 1), words.N("%d file", "%d files", 21), words.T("Open %s", "{{.}}%d"),
		words.List([]string{"a", "b"}), words.Sentences("A.", "", "B."), lang.L("Paste"),
	}, "|")
}

var samples = map[string]string{
	"en": "1 file|21 files|Open {{.}}%d|a, b|A. B.|Paste",
	"es": "1 archivo|21 archivos|Abrir {{.}}%d|a, b|A. B.|Pegar",
	"ja": "1個のファイル|21個のファイル|{{.}}%dを開く|a、b|A.B.|貼り付け",
}

const systemLanguage = "TICKMARK_TEST_LANGUAGE"

// Fyne reads the locale as the program starts, so each one needs a process of its own.
func TestSwitchingWorksUnderAnyLocale(t *testing.T) {
	if system := os.Getenv(systemLanguage); system != "" {
		if got := words.T("Close"); got != "Close" {
			t.Errorf("got %q before any language was chosen", got)
		}
		samples[""] = samples[system]
		for _, code := range []string{"", "ja", "es", "en", "ja", ""} {
			if Use(code); sample() != samples[code] {
				t.Errorf("%q gives %s", code, sample())
			}
		}
		return
	}
	if runtime.GOOS != "linux" {
		t.Skip("only Linux takes its locale from the environment")
	}
	for locale, system := range map[string]string{
		"C": "en", "C.UTF-8": "en", "en_GB.UTF-8": "en", "es_MX.UTF-8": "es", "ja_JP.UTF-8": "ja", "ru_RU.UTF-8": "en", "zh_CN.UTF-8": "en", "fi_FI": "en",
	} {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = []string{"LANG=" + locale, systemLanguage + "=" + system}
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("LANG=%s: %v\n%s", locale, err, out)
		}
	}
}

func TestSentencesCanBeReadDuringASwitch(t *testing.T) {
	defer Use("en")
	var readers sync.WaitGroup
	readers.Go(func() {
		for range 10000 {
			if got := words.T("Close"); got != "Close" && got != "Cerrar" {
				t.Errorf("got %q", got)
			}
		}
	})
	Use("es")
	Use("en")
	readers.Wait()
}
