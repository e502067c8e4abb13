// Command image wraps a static binary in a container image, with no Docker.
//
//	image BINARY ARCHITECTURE TARBALL
package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 3 {
		return errors.New("usage: image BINARY ARCHITECTURE TARBALL")
	}
	layer, err := layerOf(args[0])
	if err != nil {
		return err
	}
	// The function is static and opens no connection, so it needs no base image.
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS:           "linux",
		Architecture: args[1],
		RootFS:       v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint:   []string{"/function"},
			User:         "65532:65532",
			ExposedPorts: map[string]struct{}{"9443/tcp": {}},
		},
	})
	if err != nil {
		return err
	}
	if image, err = mutate.AppendLayers(image, layer); err != nil {
		return err
	}
	return tarball.WriteToFile(args[2], name.MustParseReference("function-preserve:runtime"), image)
}

func layerOf(path string) (v1.Layer, error) {
	binary, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	if err := w.WriteHeader(&tar.Header{Name: "function", Mode: 0o555, Size: int64(len(binary))}); err != nil {
		return nil, err
	}
	_, err = w.Write(binary)
	if err = errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	return tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil })
}
