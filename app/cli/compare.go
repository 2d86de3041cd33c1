package cli

import (
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"

	"tickmark/app/backend"
	"tickmark/app/present"
	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/tracker/paths"
)

func (p Program) compare(args []string) error {
	flags := flag.NewFlagSet("compare", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	if err := flags.Parse(args); err != nil {
		return wrong(err)
	} else if flags.NArg() != 2 {
		return wrong(errors.New("name two files, the earlier one first; a name with spaces needs quotes"))
	}
	var files [2]*document.File
	var err error
	for i := 0; i < len(files) && err == nil; i++ {
		files[i], err = p.load(flags.Arg(i))
	}
	var result *compare.Result
	if err == nil {
		// A copy such as report.xlsx.bak is of the other's kind.
		for i, file := range files {
			if other := files[1-i].Name; document.KindOf(file.Name) == document.Text && !strings.EqualFold(filepath.Ext(file.Name), ".txt") {
				file.Name = other
			}
		}
		documents := backend.OpenDocuments(p.Config.Data)
		defer documents.Close()
		result, err = documents.Compare(context.Background(), files[0], files[1])
	}
	if sentence, known := present.Unreadable(err); known {
		p.say("%s\n", sentence)
		return nil
	} else if err != nil {
		return err
	}
	for _, line := range present.Comparison(result) {
		p.say("%s\n", present.Plain(line))
	}
	return nil
}

func (p Program) load(name string) (*document.File, error) {
	if _, err := os.Lstat(name); err != nil {
		name = paths.Untype(name, p.Config.Home)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > document.MaxSize {
		return nil, document.ErrTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, document.MaxSize+1))
	if len(data) > document.MaxSize {
		return nil, document.ErrTooLarge
	}
	return &document.File{Name: filepath.Base(name), Data: data}, err
}
