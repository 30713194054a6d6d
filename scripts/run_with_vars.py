"""Run a module or script for project.yml, which has no shell.

On Windows, spaCy leaves the quotes around an argument. And on no system can a command leave out an option
whose variable is empty.
"""

import re
import runpy
import sys

if __name__ == "__main__":
    program, *arguments = (re.sub(r'^"(.*)"$', r"\1", argument) for argument in sys.argv[1:])
    sys.argv = [program, *(argument for argument in arguments if not re.fullmatch(r"--[\w-]+=", argument))]
    if program.endswith(".py"):
        runpy.run_path(program, run_name="__main__")
    else:
        runpy.run_module(program, run_name="__main__", alter_sys=True)
