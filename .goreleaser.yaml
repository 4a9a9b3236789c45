# "goreleaser release --snapshot --clean" builds everything into dist/. The wheels need python3, and the npm
# package needs npm.
# With LINUX_ONLY set, it builds only for Linux on this processor, as CI does.
version: 2
project_name: itemgraph

before:
  hooks:
    - >-
      sh -ec 'mkdir -p packaging/spark;
      cp python/itemgraph/spark.py packaging/spark/itemgraph_spark.py;
      CGO_ENABLED=0 go build -trimpath -ldflags "-X main.release={{ .Version }}" -o packaging/generator ./cmd/itemgraph;
      packaging/generator manual | gzip -9n > packaging/itemgraph.1.gz;
      for shell in bash zsh fish; do packaging/generator completion $shell > packaging/itemgraph.$shell; done'
    - >-
      sh -ec 'node js/build.js; rm -rf packaging/js packaging/npm; mkdir packaging/npm; cp -R js packaging/js;
      cd packaging/js; npm pkg set version={{ .Version }};
      npm pack --silent --ignore-scripts --no-update-notifier --pack-destination ../npm; rm -r wasm'

builds:
  - &build
    id: linux-amd64
    main: ./cmd/itemgraph
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post:
        - python3 python/backend/itemgraph_wheel.py "{{ .Path }}" {{ .Os }}/{{ .Arch }} {{ .Version }} dist
        - cp packaging/npm/itemgraph-{{ .Version }}.tgz dist
    targets: [linux_amd64_v1]
    skip: '{{ and (isEnvSet "LINUX_ONLY") (ne .Runtime.Goarch "amd64") }}'
  - <<: *build
    id: linux-arm64
    targets: [linux_arm64]
    skip: '{{ and (isEnvSet "LINUX_ONLY") (ne .Runtime.Goarch "arm64") }}'
  - <<: *build
    id: others
    targets: [darwin_amd64_v1, darwin_arm64, windows_amd64_v1, windows_arm64]
    skip: '{{ isEnvSet "LINUX_ONLY" }}'

archives:
  - files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/**/*
      - {src: "packaging/itemgraph.*", strip_parent: true}
      - {src: "packaging/spark/*", dst: spark, strip_parent: true}
    format_overrides: [{goos: windows, formats: [zip]}]

nfpms:
  - formats: [deb]
    maintainer: The itemgraph authors
    description: Extract and check the structured data of web pages
    license: MIT
    section: web
    recommends: [ca-certificates]
    contents:
      - {src: packaging/itemgraph.1.gz, dst: /usr/share/man/man1/itemgraph.1.gz}
      - {src: packaging/itemgraph.bash, dst: /usr/share/bash-completion/completions/itemgraph}
      - {src: packaging/itemgraph.zsh, dst: /usr/share/zsh/vendor-completions/_itemgraph}
      - {src: packaging/itemgraph.fish, dst: /usr/share/fish/vendor_completions.d/itemgraph.fish}
      - {src: python/itemgraph/spark.py, dst: /usr/share/itemgraph/itemgraph_spark.py}
      - {src: LICENSE, dst: /usr/share/doc/itemgraph/copyright}

checksum:
  extra_files: &packages [{glob: dist/*.whl}, {glob: dist/*.tgz}]

release:
  extra_files: *packages

changelog:
  disable: true
