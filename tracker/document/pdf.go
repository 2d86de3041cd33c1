package document

import (
	"errors"
	"image"
	"io"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// Cache names a folder that keeps the PDF reader compiled, which saves seconds at each start. Set it before the
// first PDF is read.
var Cache string

// pdfReader is PDFium as WebAssembly. It is given no files, and has no network.
var pdfReader = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	if Cache != "" {
		if cache, err := wazero.NewCompilationCacheWithDir(Cache); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	return webassembly.Init(webassembly.Config{MaxTotal: 2, FSConfig: wazero.NewFSConfig(), RuntimeConfig: config, Stdout: io.Discard, Stderr: io.Discard})
})

// pdf is a document that PDFium has open.
type pdf struct {
	pdfium.Pdfium
	pages func(number int) requests.Page
	count int
}

func withPDF(data []byte, use func(pdf) error) error {
	pool, err := pdfReader()
	if err != nil {
		return errUnknown
	}
	instance, err := pool.GetInstance(time.Minute)
	if err != nil {
		return errUnknown
	}
	defer instance.Close()
	open, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return ErrLocked
	} else if err != nil {
		return err
	}
	counted, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: open.Document})
	if err != nil {
		return err
	}
	return use(pdf{instance, func(number int) requests.Page {
		return requests.Page{ByIndex: &requests.PageByIndex{Document: open.Document, Index: number - 1}}
	}, counted.PageCount})
}

func readPDF(d *Document, file File) error {
	return withPDF(file.Data, func(p pdf) error {
		for number := 1; number <= p.count; number++ {
			size, err := p.GetPageSize(&requests.GetPageSize{Page: p.pages(number)})
			if err != nil {
				return err
			}
			text, err := p.GetPageText(&requests.GetPageText{Page: p.pages(number)})
			if err != nil {
				return err
			}
			// PDFium marks a hyphen at the end of a line with one of these.
			block := blockOf(Page, strings.NewReplacer("\r\n", "\n", "\x02", "", "\ufffe", "").Replace(text.Text))
			const pixelsPerPoint = 96.0 / 72
			block.Level = number
			block.Picture = Picture{Page: number, Width: int(math.Ceil(size.Width * pixelsPerPoint)), Height: int(math.Ceil(size.Height * pixelsPerPoint))}
			d.Blocks = append(d.Blocks, block)
		}
		return nil
	})
}

func (p pdf) draw(number, side int) (*image.RGBA, error) {
	drawn, err := p.RenderPageInPixels(&requests.RenderPageInPixels{Page: p.pages(number), Width: side, Height: side})
	if err != nil {
		return nil, err
	}
	defer drawn.Cleanup()
	return flattened(drawn.Result.RenderedImage), nil
}

// HashPages gives each page of a PDF the Hash of how it looks, so that a change beside its words is seen.
func (d *Document) HashPages(file File) {
	if d.Kind != Pages || d.Trouble != 0 {
		return
	}
	err := guarded(func() error {
		return withPDF(file.Data, func(p pdf) error {
			for i := range d.Blocks {
				page, err := p.draw(i+1, 600)
				if err != nil {
					return err
				}
				d.Blocks[i].Picture.Hash = hashOf(page.Pix)
			}
			return nil
		})
	})
	if err != nil {
		d.Trouble = ErrDamaged
	}
}
