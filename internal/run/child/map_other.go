//go:build !unix

package child

import (
	"errors"
	"os"
)

func remap(*os.File, []byte, int) ([]byte, error) { return nil, errors.ErrUnsupported }
