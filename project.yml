title: "spacy_tempboot"
description: "Learn time expressions from a few examples and raw text, and package the result."

# Write paths with forward slashes, also on Windows: spaCy reads a backslash in a variable as an escape.
vars:
  seeds: "assets/seeds.txt"
  negatives: ""
  labelled: ""
  rules: ""
  corpus: "assets/sotu"
  lang: "en"
  start: ""
  config: "default"
  output: "output/pipeline"
  name: "timex"
  version: "0.1.0"
  data: "../shared/data"

directories: ["assets", "packages"]

# No command lists deps or outputs, since spaCy would then skip it when only the code or a folder's files changed.
# A variable stands in double quotes, so that a path may have spaces and apostrophes.
commands:
  - name: "bootstrap"
    help: "Learn a pipeline from seeds or labelled documents, and raw text"
    script:
      - python scripts/run_with_vars.py scripts/export_sotu.py "${vars.corpus}"
      - >-
        python scripts/run_with_vars.py spacy_tempboot bootstrap "--output=${vars.output}" "--seeds=${vars.seeds}"
        "--negatives=${vars.negatives}" "--labelled=${vars.labelled}" "--rules=${vars.rules}" "--corpus=${vars.corpus}"
        "--lang=${vars.lang}" "--start=${vars.start}" "--config=${vars.config}"
      - python scripts/run_with_vars.py scripts/show_demo.py "${vars.seeds}" "${vars.corpus}" "${vars.output}"

  - name: "package"
    help: "Build a wheel of the learned pipeline, and one of the plugin that it needs"
    script:
      - >-
        python scripts/run_with_vars.py spacy package "${vars.output}" packages "--name=${vars.name}"
        "--version=${vars.version}" --build wheel --force
      - python -m pip wheel --quiet --no-deps --wheel-dir packages .

  - name: "bundle"
    help: "Rebuild the bundled English model"
    script:
      - python scripts/run_with_vars.py scripts/build_bundled.py "${vars.data}"
