# A game's tests and a short hunt on each push, in GitHub Actions. Save it as
# .github/workflows/hexbench.yml, and set the variable HEXBENCH_GIT to the URL that you clone hexbench from.
name: hexbench
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - name: Install hexbench
        env:
          HEXBENCH_GIT: ${{ vars.HEXBENCH_GIT }}
        run: |
          git clone --depth 1 "$HEXBENCH_GIT" /tmp/hexbench
          /tmp/hexbench/scripts/run --version
          cmake --install /tmp/hexbench/build
      - run: hexbench test --junit results/junit.xml --out results
      - run: hexbench hunt game.lua --seeds 1..5000 --out results
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: results
          path: results
