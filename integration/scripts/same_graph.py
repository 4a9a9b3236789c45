"""Load RDF files into Oxigraph, strictly, and fail unless each has the graph of the first."""

import sys
from pathlib import Path

from pyoxigraph import CanonicalizationAlgorithm, Dataset, Quad, RdfFormat, parse


def load(path):
    quads = parse(path=path, format=RdfFormat.from_extension(Path(path).suffix[1:]), lenient=False)
    dataset = Dataset(Quad(q.subject, q.predicate, q.object) for q in quads)
    dataset.canonicalize(CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


first, *others = sys.argv[1:]
want = load(first)
for path in others:
    got = load(path)
    if got != want:
        sys.exit(f"{path} has {len(got)} triples and {first} {len(want)}; one difference: {next(iter(got ^ want))}")
print(len(want))
