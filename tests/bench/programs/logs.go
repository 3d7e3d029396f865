// Writes, parses and packs a log. The arguments are the work of checksum(), in percent, and the
// file for the CPU profile.
package main

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/pprof"
	"sort"
	"strconv"
)

type entry struct {
	Path   string
	Status int
}

//go:noinline
func checksum(data []byte, effort int) (sum int) {
	for i := 0; i < len(data)*effort/40; i++ {
		sum = (sum*33 + int(data[i%len(data)])) % 65521
	}
	return sum
}

func serve(effort int) int {
	entries := make([]entry, 10000)
	for i := range entries {
		entries[i] = entry{fmt.Sprintf("/item/%d", i*48271%9973), 200 + i%5}
	}
	data, _ := json.Marshal(entries)
	_ = json.Unmarshal(data, &entries)
	sort.Slice(entries, func(a, b int) bool { return entries[a].Path < entries[b].Path })
	packer, _ := flate.NewWriter(io.Discard, flate.DefaultCompression)
	_, _ = io.Copy(packer, bytes.NewReader(data))
	return checksum(data, effort)
}

func main() {
	effort, _ := strconv.Atoi(os.Args[1])
	file, err := os.Create(os.Args[2])
	if err != nil || pprof.StartCPUProfile(file) != nil {
		log.Fatal("cannot start the profile")
	}
	defer pprof.StopCPUProfile()
	for round := 0; round < 350; round++ {
		serve(effort)
	}
}
