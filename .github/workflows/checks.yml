name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # .ci/upgrade builds the released commit.
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - name: Install Maven 3.10
        working-directory: ${{ runner.temp }}
        run: |
          mvn -B -ntp -q dependency:copy -Dartifact=org.apache.maven:apache-maven:3.10.3:tar.gz:bin -DoutputDirectory=.
          tar -xf apache-maven-3.10.3-bin.tar.gz
          echo "$PWD/apache-maven-3.10.3/bin" >>"$GITHUB_PATH"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: |
            */target/*-reports/
            system-tests/target/sandboxes/*/logs/
