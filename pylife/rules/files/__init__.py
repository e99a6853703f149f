"""Golly's rule files, as text, compiled to a `TreeRule`.

`sections` splits a file and `document` puts its parts together. `table` reads a @TABLE, which `growing` makes into a
tree, and `tree` reads a @TREE. This package may import `rules.families`, but not `rules.parsing`, which imports it.
"""

from pylife.rules.files.document import built_in, parse_rule_file
from pylife.rules.files.limits import MAX_FILE_SIZE, check_size
from pylife.rules.files.pasted import rule_files_in
from pylife.rules.files.sections import defines_a_rule

__all__ = ["MAX_FILE_SIZE", "built_in", "check_size", "defines_a_rule", "parse_rule_file", "rule_files_in"]
