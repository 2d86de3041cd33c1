package backend

import (
	"bytes"
	"context"
	"crypto/sha256"
	"image/jpeg"

	"tickmark/agent"
	"tickmark/app/message"
	"tickmark/tracker/document"
)

// Show implements job.Documents.
func (d *Documents) Show(ctx context.Context, file document.File, page int) agent.Sight {
	read, err := d.readToShow(ctx, file)
	if err != nil {
		return agent.Sight{Text: message.CannotShow(err), Failed: true}
	}
	text, picture, err := message.DocumentPage(read, page)
	if err != nil {
		return agent.Sight{Text: message.CannotShow(err), Failed: true}
	}
	sight := agent.Sight{Text: text}
	if picture != nil {
		// Claude scales down a larger picture.
		const side = 1568
		var packed bytes.Buffer
		if drawn, _ := d.Draw(ctx, &file, *picture, side); drawn == nil || jpeg.Encode(&packed, drawn, &jpeg.Options{Quality: 85}) != nil {
			return agent.Sight{Text: message.CannotShow(document.ErrDamaged), Failed: true}
		}
		sight.JPEG = packed.Bytes()
	}
	return sight
}

// shownPDF is the text of a PDF, by the hash of its bytes. Claude asks for one page at a time.
type shownPDF struct {
	sum  [sha256.Size]byte
	read *document.Document
}

// readToShow keeps the last PDF. No other kind is kept, since a workbook can take hundreds of megabytes.
func (d *Documents) readToShow(ctx context.Context, file document.File) (*document.Document, error) {
	var sum [sha256.Size]byte
	if document.KindOf(file.Name) == document.Pages {
		sum = sha256.Sum256(file.Data)
		if last := d.lastPDF.Load(); last != nil && last.sum == sum {
			return last.read, nil
		}
	}
	result, err := d.Compare(ctx, nil, &file)
	if err != nil {
		return nil, err
	}
	if result.After.Kind == document.Pages {
		d.lastPDF.Store(&shownPDF{sum, result.After})
	}
	return result.After, nil
}
