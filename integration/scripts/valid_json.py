"""Validate a JSON file against a JSON schema."""

import json
import sys
from pathlib import Path

import jsonschema

document, schema = (json.loads(Path(path).read_bytes()) for path in sys.argv[1:])
jsonschema.validate(document, schema, format_checker=jsonschema.FormatChecker())
