//go:build !unix

package batch

import "os"

// fileStamp gives none where a copy keeps a file's times, so a finished archive is read for its digest.
func fileStamp(*os.File) string { return "" }
