"""Run `tempboot bootstrap` for project.yml, which cannot leave an option out when its variable is empty."""

import sys

from spacy_tempboot.cli.app import main

if __name__ == "__main__":
    options = [option for option in sys.argv[1:] if option.partition("=")[2]]
    sys.argv[1:] = ["bootstrap", *options]
    main()
