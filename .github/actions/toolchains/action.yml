name: Toolchains
description: Installs what the suite drives. GitHub's images bring Node.js, Rust, Java, Maven and Gradle.

runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@667a34cdef165d8d2b2e98dde39547c9daac7282 # v2.0.4
      with:
        deno-version: 2.9.6
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false
    - if: runner.os == 'Linux'
      shell: bash
      run: >-
        "$CONDA/bin/conda" create --yes --quiet --prefix .tools/conda
        --override-channels --channel conda-forge actionlint shellcheck deno=1.41.0
