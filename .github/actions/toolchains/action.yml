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
      uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      with:
        init-shell: none
    - if: runner.os == 'Linux'
      shell: bash
      run: .ci/run tools
