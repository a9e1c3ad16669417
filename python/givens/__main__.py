"""`python -m givens` runs the command."""

import os
import subprocess
import sys

from givens import executable

command = [str(executable()), *sys.argv[1:]]
# Windows cannot replace a process: its exec returns to the shell before the command has ended.
if sys.platform == "win32":
    sys.exit(subprocess.call(command))
else:
    os.execv(command[0], command)
