title: "spacy_tempboot"
description: "Learn time expressions from a few examples and raw text, and package the result."

vars:
  seeds: "assets/seeds.txt"
  negatives: ""
  labelled: ""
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
commands:
  - name: "bootstrap"
    help: "Learn a pipeline from seeds or labelled documents, and raw text"
    script:
      - "python scripts/export_sotu.py '${vars.corpus}'"
      - >-
        python scripts/bootstrap_from_vars.py '--output=${vars.output}' '--seeds=${vars.seeds}'
        '--negatives=${vars.negatives}' '--labelled=${vars.labelled}' '--corpus=${vars.corpus}'
        '--lang=${vars.lang}' '--start=${vars.start}' '--config=${vars.config}'

  - name: "package"
    help: "Build a wheel of the learned pipeline, and one of the plugin that it needs"
    script:
      - >-
        python -m spacy package '${vars.output}' packages --name '${vars.name}' --version '${vars.version}'
        --build wheel --force
      - "python -m pip wheel --quiet --no-deps --wheel-dir packages ."

  - name: "bundle"
    help: "Rebuild the bundled English model"
    script:
      - "python scripts/build_bundled.py '${vars.data}'"
